"""The lists of games on the home page."""

import sqlalchemy as sa

from game.match.referee import DAY, MINUTE, SITTING
from game.rules import Side
from kyquan.accounts.tables import users
from kyquan.accounts.users import User
from kyquan.db import database
from kyquan.play import store
from kyquan.play.store import StoredGame
from kyquan.play.tables import games
from kyquan.play.views import Summary, summary
from kyquan.services import services
from kyquan.web.wire import Wire

_MOST_ROOMS, MOST_GAMES = 50, 30
# A room stays listed while its host switches apps, and a game while someone thinks.
_STALE_AFTER = 10 * MINUTE
_SLOW_ROOMS_A_HOST = 3  # they stay for days, so one person could otherwise fill the list
_ENDED_SHOWN_FOR = 7 * DAY

_NEWEST = store.ALL_GAMES.order_by(games.c.created_at.desc())


class Lobby(Wire):
    rooms: list[Summary]
    games: list[Summary]


class OwnGames(Wire):
    own: list[Summary]  # first those that wait for the user, the most urgent leading
    ended: list[Summary]  # slow games, which mostly end while one player is away


class MyTurn(Wire):
    ids: list[str]  # the most urgent first


def host_away_for(room: StoredGame, now: int) -> int:
    host = room.match.user_id(Side.FIRST) or room.match.user_id(Side.SECOND)
    away = services().presence.away_for(room.id, host, room.match.active_at, now)
    # A restart counts absences afresh, which must not bring back last week's rooms.
    return SITTING if away and now - room.match.active_at >= SITTING else away


def listed_for(user: User | None) -> sa.ColumnElement[bool]:
    """The public games. A pupil has instead those among their class, and its quick pairing."""
    if not (user and user.class_id):
        return games.c.is_public
    own = sa.select(users.c.id).where(users.c.class_id == user.class_id)
    seats = games.c["first_id", "second_id"]
    return sa.and_(
        sa.or_(*(seat.in_(own) for seat in seats)),
        *(seat.is_(None) | seat.in_(own) for seat in seats),
        (games.c.status != "open") | games.c.is_quick,
    )


def lists(now: int, user: User | None = None) -> Lobby:
    live = _NEWEST.where(listed_for(user), games.c.status == "open", games.c.days.is_(None))
    rooms = store.load_all(live.limit(4 * _MOST_ROOMS))
    attended = [room for room in rooms if host_away_for(room, now) < _STALE_AFTER]
    slow = [] if user and user.class_id else _slow_rooms()
    listed = [summary(room, None) for room in (*attended[:_MOST_ROOMS], *slow)]
    return Lobby(listed, live_games(now, user, skipped=0, most=MOST_GAMES))


def _slow_rooms() -> list[StoredGame]:
    """Their hosts need not be here."""
    host = sa.func.coalesce(games.c.first_id, games.c.second_id)
    place = sa.func.row_number().over(partition_by=host, order_by=games.c.created_at.desc())
    ranked = (
        sa.select(games.c.id, place.label("place"))
        .where(games.c.status == "open", games.c.is_public, games.c.days.is_not(None))
        .subquery()
    )
    newest = sa.select(ranked.c.id).where(ranked.c.place <= _SLOW_ROOMS_A_HOST)
    return store.load_all(_NEWEST.where(games.c.id.in_(newest)).limit(_MOST_ROOMS))


def live_games(now: int, user: User | None = None, *, skipped: int, most: int) -> list[Summary]:
    live = _NEWEST.where(listed_for(user), games.c.status == "playing")
    live = live.where(games.c.active_at > now - _STALE_AFTER)
    return [summary(game, None) for game in store.load_all(live.offset(skipped).limit(most))]


def own_games(user_id: int | None, now: int) -> OwnGames:
    if user_id is None:
        return OwnGames([], [])
    is_awaited = games.c.awaited_id.is_not_distinct_from(user_id)
    own = store.ALL_GAMES.where(store.unfinished_of(user_id)).order_by(
        is_awaited.desc(), sa.case((is_awaited, games.c.due_at), else_=-games.c.active_at)
    )
    ended = store.ALL_GAMES.where(
        store.finished_of(user_id),
        games.c.days.is_not(None),
        games.c.plies > 0,
        games.c.active_at > now - _ENDED_SHOWN_FOR,
    ).order_by(games.c.active_at.desc())
    return OwnGames(
        *(
            [summary(game, user_id) for game in store.load_all(query.limit(MOST_GAMES))]
            for query in (own, ended)
        )
    )


def my_turn(user_id: int | None) -> MyTurn:
    if user_id is None:
        return MyTurn([])
    query = sa.select(games.c.id).where(store.waiting_for(user_id)).order_by(games.c.due_at)
    with database.read() as connection:
        return MyTurn(list(connection.scalars(query)))
