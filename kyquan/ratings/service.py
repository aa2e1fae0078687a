"""Reading and changing ratings. Each game counts as a rating period of its own."""

from dataclasses import asdict
from typing import Any, NamedTuple

import sqlalchemy as sa
from msgspec.structs import replace

from game.match.match import Match
from game.match.referee import DAY
from game.rating import PROVISIONAL_DEVIATION, Rating
from game.rules import Side
from kyquan import database
from kyquan.accounts.moderation import user_deleted
from kyquan.accounts.tables import users
from kyquan.accounts.users import User
from kyquan.ratings.tables import rating_history, ratings

_IDLE_PERIOD = 4 * DAY  # so that a year away makes a settled rating provisional again

_GAMES_IN_HISTORY, _LEADERS = 200, 50


class Standing(NamedTuple):
    user_id: int
    name: str
    rating: Rating
    games: int


def current(connection: sa.Connection, user_id: int, game: str, now: int) -> Rating:
    row = connection.execute(sa.select(ratings).filter_by(user_id=user_id, game=game)).first()
    return _aged(row, now) if row else Rating()


def rate(connection: sa.Connection, game_id: str, game: str, match: Match, now: int) -> Match:
    """Change both ratings for a match that has just ended, and note the changes on its seats."""
    outcome = match.outcome
    if not (match.terms.is_rated and match.have_both_moved and outcome and not outcome.is_void):
        return match
    players = {side: user_id for side in Side if (user_id := match.user_id(side))}
    before = {side: current(connection, user_id, game, now) for side, user_id in players.items()}
    seats = match.seats
    for side, user_id in players.items():
        after = before[side].after_playing([(before[side.other], outcome.points(side))])
        _save(connection, {"user_id": user_id, "game": game}, after, game_id, now)
        change = round(after.value) - round(before[side].value)
        if seat := seats[side]:
            seats = seats.having(side, replace(seat, rating_change=change))
    return replace(match, seats=seats)


def history(user_id: int, game: str) -> list[int]:
    """The rating before the last rated games and after each, oldest first."""
    query = sa.select(rating_history.c.value).filter_by(user_id=user_id, game=game)
    with database.read() as connection:
        newest = connection.scalars(
            query.order_by(rating_history.c.played_at.desc()).limit(_GAMES_IN_HISTORY + 1)
        )
        return [*newest, round(Rating().value)][: _GAMES_IN_HISTORY + 1][::-1]


def leaders(game: str, now: int) -> list[Standing]:
    """The best ratings, with the settled ones ahead of the provisional."""
    query = sa.select(ratings, users.c.name).join(users).where(ratings.c.game == game)
    query = query.order_by(ratings.c.deviation > PROVISIONAL_DEVIATION, ratings.c.value.desc())
    with database.read() as connection:
        rows = connection.execute(query.limit(_LEADERS)).all()
    standings = (Standing(row.user_id, row.name, _aged(row, now), row.games) for row in rows)
    return sorted(standings, key=lambda each: (each.rating.is_provisional, -each.rating.value))


def _aged(row: sa.Row[Any], now: int) -> Rating:
    rating = Rating(row.value, row.deviation, row.volatility)
    return rating.after_idling((now - row.played_at) / _IDLE_PERIOD)


def _save(
    connection: sa.Connection, key: dict[str, Any], rating: Rating, game_id: str, now: int
) -> None:
    values = asdict(rating) | {"played_at": now}
    update = ratings.update().filter_by(**key).values(games=ratings.c.games + 1, **values)
    if not connection.execute(update).rowcount:
        connection.execute(ratings.insert(), key | values | {"games": 1})
    point = {"game_id": game_id, "value": round(rating.value), "played_at": now}
    connection.execute(rating_history.insert(), key | point)


@user_deleted.connect
def _forget(user: User, connection: sa.Connection) -> None:
    connection.execute(ratings.delete().filter_by(user_id=user.id))
    connection.execute(rating_history.delete().filter_by(user_id=user.id))
