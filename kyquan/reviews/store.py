"""Asking for, claiming and saving reviews."""

from dataclasses import dataclass

import msgspec
import sqlalchemy as sa

from game.grading.survey import Opinion, Survey, lines_of
from game.rules import Refusal
from kyquan import database, rate_limits
from kyquan.play.store import StoredGame
from kyquan.play.tables import games
from kyquan.reviews.tables import reviews

MOST_UNFINISHED = 5  # for one person
LEASE_MS = 5000

_DUE = (
    sa.select(reviews.c.game_id, games.c.game)
    .join_from(reviews, games)
    .where(reviews.c.due_at <= sa.bindparam("now"))
    .order_by(reviews.c.due_at)
)


@dataclass(frozen=True)
class Review:
    game_id: str
    version: int
    opinions: str
    percent: int
    asked_at: int
    is_done: bool

    def survey(self, game: StoredGame) -> Survey:
        opinions = msgspec.json.decode(self.opinions, type=list[Opinion])
        return Survey(game.rules, lines_of(game.rules, game.match.line), opinions)


def find(game_id: str) -> Review | None:
    with database.read() as connection:
        return _find(connection, game_id)


def _find(connection: sa.Connection, game_id: str) -> Review | None:
    row = connection.execute(reviews.select().filter_by(game_id=game_id)).first()
    if row is None:
        return None
    return Review(game_id, row.version, row.opinions, row.percent, row.asked_at, row.due_at is None)


def ask(game_id: str, user_id: int, now: int) -> None:
    """Queue a review, unless the game has one."""
    unfinished = sa.select(sa.func.count()).where(reviews.c.asked_by == user_id)
    with database.write() as connection:
        if _find(connection, game_id):
            return
        if rate_limits.is_full(connection.execute(unfinished).scalar_one(), MOST_UNFINISHED):
            raise Refusal("too-many-reviews", most=MOST_UNFINISHED)
        blank = {"game_id": game_id, "version": 0, "opinions": "[]", "percent": 0}
        queued = {"asked_at": now, "asked_by": user_id, "due_at": now}
        connection.execute(reviews.insert(), blank | queued)


def count_ahead(review: Review, game: str) -> int:
    """The unfinished reviews that need the same engine and were asked for earlier."""
    # A subquery, so that the few unfinished rows are found first.
    kind = sa.select(games.c.game).where(games.c.id == reviews.c.game_id).scalar_subquery()
    earlier = reviews.c.due_at >= 0, reviews.c.asked_at < review.asked_at, kind == game
    with database.read() as connection:
        return connection.execute(sa.select(sa.func.count()).where(*earlier)).scalar_one()


def due(now: int) -> list[tuple[str, str]]:
    """Each game's id and kind, the longest waiting first."""
    with database.read() as connection:
        return [(row.game_id, row.game) for row in connection.execute(_DUE, {"now": now})]


def claim(game_id: str, now: int) -> Review | None:
    lease = reviews.update().filter_by(game_id=game_id).where(reviews.c.due_at <= now)
    with database.write() as connection:
        is_claimed = connection.execute(lease, {"due_at": now + LEASE_MS}).rowcount
        return _find(connection, game_id) if is_claimed else None


def save(connection: sa.Connection, review: Review, survey: Survey, *, is_done: bool) -> bool:
    """End a lease. False if it had lapsed and someone else has saved since."""
    values = {
        "version": review.version + 1,
        "opinions": msgspec.json.encode(survey.opinions).decode(),
        "percent": 100 if is_done else max(review.percent, int(99 * survey.progress)),
    }
    place = {"due_at": None, "asked_by": None} if is_done else {"due_at": review.asked_at}
    unchanged = reviews.update().filter_by(game_id=review.game_id, version=review.version)
    return bool(connection.execute(unchanged, values | place).rowcount)
