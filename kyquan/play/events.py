"""What comes in to a game's Socket.IO room: `watch` and `act`."""

from contextlib import suppress
from typing import Any

from flask_socketio import join_room
from msgspec import Struct

from game.match.commands import COMMANDS, Command
from game.rules import Refusal
from kyquan import rate_limits, sockets
from kyquan.accounts import live_sockets
from kyquan.accounts.users import User
from kyquan.delivery import SERVED_FIRST
from kyquan.payloads import convert
from kyquan.play import service, state, store, timekeeper
from kyquan.play.presence import presence
from kyquan.play.pulses import pulse
from kyquan.play.recent import recent_games
from kyquan.sockets import Reply, socket_id

MOST_WATCHED = 500  # by one socket


class Addressed(Struct):
    id: str


class Acting(Addressed):
    type: str


class Watching(Addressed):
    history: bool = True  # a page that has it saves the server from replaying the game


@sockets.on("watch", cost=5)
def watch(payload: object) -> Reply:
    now, user = timekeeper.now_for_reading(), live_sockets.owner()
    asked = convert(payload, Watching)
    game = store.load(asked.id)
    if rate_limits.is_full(len(presence().games_of(socket_id()) - {game.id}), MOST_WATCHED):
        raise Refusal("too-many-watched", most=MOST_WATCHED)
    join_room(game.id)
    _enter(game.id, user)
    game = store.load(game.id)  # again, so that no change falls between this and the room's news
    recent_games().refresh(game)
    # The room hears of a player at once. Spectators are counted at the next pulse.
    is_player = user and game.match.side_of(user.id)
    if is_player:
        join_room(SERVED_FIRST)
    pulse([game.id], now, to=None if is_player else socket_id())
    return {"state": state.build(game, now, with_history=asked.history)}


@sockets.on("act")
def act(payload: object) -> Reply:
    asked = convert(payload, Acting)
    # msgspec would study the union anew for each message, so it is left to word the refusal.
    shape: Any = COMMANDS.get(asked.type, Command)
    command: Command = convert(payload, shape)
    if (user := live_sockets.owner()) is None:
        raise Refusal("not-signed-in")
    reply = {"state": service.act(asked.id, user, command, timekeeper.now())}
    _enter(asked.id, user)  # a bot may play without watching
    return reply


def _enter(game_id: str, user: User | None) -> None:
    if live_sockets.is_open():  # it may have closed while its message waited for the database
        presence().enter(socket_id(), game_id, user.id if user else None)


@live_sockets.socket_closed.connect
def _leave(socket: str, user: User | None) -> None:
    now = timekeeper.wall_time()
    game_ids = presence().leave(socket, now)
    if user and game_ids:
        with suppress(Refusal):  # the socket must be forgotten even while the database is away
            pulse(game_ids, now, only_played_by=user.id)
