"""Conditions that find the games of a class's pupils."""

import sqlalchemy as sa

from kyquan.accounts.tables import users
from kyquan.classroom.store import LESSON_LASTS
from kyquan.classroom.tables import class_games
from kyquan.play.tables import games


def of_class(class_id: str, status: str | None = None) -> sa.ColumnElement[bool]:
    """Written so that each half finds its rows in an index."""
    own = sa.select(users.c.id).where(users.c.class_id == class_id)
    has_status = games.c.status == status if status else sa.true()
    return sa.or_(*(seat.in_(own) & has_status for seat in games.c["first_id", "second_id"]))


def being_played(class_id: str, now: int) -> sa.ColumnElement[bool]:
    is_live = games.c.days.is_(None) & (games.c.active_at > now - LESSON_LASTS)
    return of_class(class_id, "playing") & is_live


def paired_lately(class_id: str, now: int) -> sa.ColumnElement[bool]:
    query = sa.select(class_games.c.game_id).filter_by(class_id=class_id)
    return games.c.id.in_(query.where(class_games.c.paired_at > now - LESSON_LASTS))


def busy(connection: sa.Connection, class_id: str, now: int) -> set[int]:
    """Who is playing someone else, or a game that the teacher has set."""
    is_contest = games.c.first_id != games.c.second_id  # never, with the computer in a seat
    query = sa.select(games.c.first_id, games.c.second_id).where(being_played(class_id, now))
    rows = connection.execute(query.where(is_contest | paired_lately(class_id, now)))
    return {each for row in rows for each in row if each}
