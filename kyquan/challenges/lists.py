"""What waits for a person, and what they wait for."""

import sqlalchemy as sa
from msgspec.structs import asdict

from game.match import referee
from kyquan.accounts.tables import users
from kyquan.accounts.users import IS_MARKED_AS_GUEST, User
from kyquan.challenges.tables import challenges
from kyquan.challenges.views import Agenda, Challenge, Challenges, Invitee
from kyquan.db import database
from kyquan.play import store
from kyquan.play.new_game import MOST_UNFINISHED
from kyquan.play.tables import games
from kyquan.play.views import summary

MOST_SHOWN = 50
# Written plainly, this would lead SQLite to walk the index of all open rooms.
IS_OPEN = games.c.status.not_in(("playing", "over"))


def to(user_id: int) -> sa.ColumnElement[bool]:
    return challenges.c.invitee_id == user_id


def sent_by(user_id: int) -> sa.ColumnElement[bool]:
    return store.unfinished_of(user_id)


def open_ids(which: sa.ColumnElement[bool]) -> list[str]:
    query = sa.select(games.c.id).join_from(challenges, games).where(IS_OPEN, which)
    with database.read() as connection:
        return list(connection.scalars(query.order_by(games.c.created_at.desc())))


def invitees(game_ids: list[str]) -> dict[str, Invitee]:
    query = sa.select(challenges.c.game_id, users.c.id, users.c.name, IS_MARKED_AS_GUEST)
    query = query.join_from(challenges, users).where(challenges.c.game_id.in_(game_ids))
    with database.read() as connection:
        return {row.game_id: Invitee(*row[1:]) for row in connection.execute(query)}


def invitee_of(game_id: str) -> Invitee | None:
    return invitees([game_id]).get(game_id)


def of(user: User) -> Challenges:
    return Challenges(_shown(user, to(user.id)), _shown(user, sent_by(user.id)))


def agenda(user: User) -> Agenda:
    query = store.ALL_GAMES.where(store.waiting_for(user.id)).order_by(games.c.due_at)
    my_turn = [summary(game, user.id) for game in store.load_all(query.limit(MOST_UNFINISHED))]
    both = of(user)
    return Agenda(both.invitations, both.sent, user.id, user.name, user.is_guest, my_turn)


def _shown(user: User, which: sa.ColumnElement[bool]) -> list[Challenge]:
    """The newest first."""
    if not (game_ids := open_ids(which)[:MOST_SHOWN]):
        return []
    invited, query = invitees(game_ids), store.ALL_GAMES.where(games.c.id.in_(game_ids))
    return [
        Challenge(
            **asdict(summary(room, user.id)),
            invitee=invited[room.id],
            lapses_at=referee.deadline(room.match),
        )
        for room in store.load_all(query.order_by(games.c.created_at.desc()))
        if room.id in invited and room.match.status == "open"
    ]
