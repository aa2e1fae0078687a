"""Reading and changing ratings. Each game counts as a rating period of its own."""

from dataclasses import asdict
from typing import Any, NamedTuple

import sqlalchemy as sa
from msgspec.structs import replace

from game.match.referee import DAY
from game.rating import Rating
from game.rules import Side
from kyquan.accounts.signals import PersonDeleted
from kyquan.accounts.tables import users
from kyquan.db import database
from kyquan.play.signals import GameFinished, Seating
from kyquan.ratings.tables import rating_history, ratings

_IDLE_PERIOD = 4 * DAY  # so that a year away makes a settled rating provisional again

_GAMES_IN_HISTORY, _LEADERS = 200, 50


class Standing(NamedTuple):
    user_id: int
    name: str
    rating: Rating
    games: int


def slow(game: str) -> str:
    """Slow games are rated apart. This stands for `game` wherever their rating is meant."""
    return f"{game}-slow"


def current(connection: sa.Connection, user_id: int, game: str, now: int) -> Rating:
    row = connection.execute(sa.select(ratings).filter_by(user_id=user_id, game=game)).first()
    return _aged(row, now) if row else Rating()


def show_on_seat(seating: Seating) -> None:
    if not seating.user.is_guest:
        game = slow(seating.game) if seating.is_slow else seating.game
        rating = current(seating.connection, seating.user.id, game, seating.now)
        shown = {"rating": round(rating.value), "is_provisional": rating.is_provisional}
        seating.seat = replace(seating.seat, **shown)


def rate(finished: GameFinished) -> None:
    """Change both ratings, and note the changes on the seats."""
    connection, stored, now = finished.connection, finished.game, finished.now
    match, outcome = stored.match, stored.match.outcome
    game = slow(stored.rules.name) if match.terms.days else stored.rules.name
    is_rated = match.terms.is_rated and match.have_both_moved and not stored.has_lost_an_account
    if not (is_rated and outcome and not outcome.is_void):
        return
    players = {side: user_id for side in Side if (user_id := match.user_id(side))}
    before = {side: current(connection, user_id, game, now) for side, user_id in players.items()}
    seats = match.seats
    for side, user_id in players.items():
        after = before[side].after_playing([(before[side.other], outcome.points(side))])
        _save(connection, {"user_id": user_id, "game": game}, after, stored.id, now)
        change = round(after.value) - round(before[side].value)
        if seat := seats[side]:
            seats = seats.having(side, replace(seat, rating_change=change))
    finished.game = replace(stored, match=replace(match, seats=seats))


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
    query = (
        sa.select(ratings, users.c.name)
        .join(users)
        .where(ratings.c.game == game, ~users.c.is_banned)
        .order_by(ratings.c.value.desc())
    )
    settled: list[Standing] = []
    provisional: list[Standing] = []
    # No limit, since only ageing a rating shows whether it is still settled.
    with database.read() as connection, connection.execute(query) as rows:
        for row in rows:
            standing = Standing(row.user_id, row.name, _aged(row, now), row.games)
            (provisional if standing.rating.is_provisional else settled).append(standing)
            if len(settled) == _LEADERS:
                break
    return [*settled, *provisional][:_LEADERS]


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


def forget(deleted: PersonDeleted) -> None:
    user, connection = deleted
    connection.execute(ratings.delete().filter_by(user_id=user.id))
    connection.execute(rating_history.delete().filter_by(user_id=user.id))
