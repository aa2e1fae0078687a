"""The public lists, kept live for everyone who has the home page open."""

from flask import current_app
from flask_socketio import join_room

from game.match.referee import MINUTE
from game.rules import Side
from kyquan import sockets
from kyquan.play import state, store, timekeeper
from kyquan.play.presence import presence
from kyquan.play.store import StoredGame
from kyquan.play.tables import games
from kyquan.sockets import Reply, socketio

_ROOM = "the-lobby"  # no game's id has a hyphen
_MOST_ROOMS, _MOST_GAMES = 50, 6
# A room stays listed while its host switches apps, and a game while someone thinks.
_STALE_AFTER = 10 * MINUTE

_PUBLIC = store.ALL_GAMES.where(games.c.is_public).order_by(games.c.created_at.desc())


def host_away_for(room: StoredGame, now: int) -> int:
    host = room.match.user_id(Side.FIRST) or room.match.user_id(Side.SECOND)
    return presence().away_for(room.id, host, room.match.active_at, now)


def lists(now: int) -> dict[str, list[state.State]]:
    rooms = store.load_all(_PUBLIC.where(games.c.status == "open").limit(4 * _MOST_ROOMS))
    attended = [room for room in rooms if host_away_for(room, now) < _STALE_AFTER]
    live = _PUBLIC.where(games.c.status == "playing", games.c.active_at > now - _STALE_AFTER)
    return {
        "rooms": [state.summary(room) for room in attended[:_MOST_ROOMS]],
        "games": [state.summary(game) for game in store.load_all(live.limit(_MOST_GAMES))],
    }


@sockets.on("lobby", cost=5)
def enter(_payload: object) -> Reply:
    join_room(_ROOM)
    current_app.extensions["lobby"] = None  # the newcomer may have seen what the rest have not
    return lists(timekeeper.now_for_reading())


def publish() -> None:
    """Send the lists if they have changed. Polling keeps a busy lobby off the path of a move."""
    if next(socketio.server.manager.get_participants("/", _ROOM), None) is None:
        return
    current = lists(timekeeper.now_for_reading())
    if current != current_app.extensions.get("lobby"):
        current_app.extensions["lobby"] = current
        sockets.emit_here("lobby", current, to=_ROOM)
