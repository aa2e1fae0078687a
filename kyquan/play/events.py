"""What comes in to a game's Socket.IO room: `watch` and `act`."""

from contextlib import suppress
from typing import Any

from flask_socketio import join_room
from msgspec import Struct

from game.match.commands import COMMANDS, Command
from game.rules import Refusal
from kyquan.accounts import connections
from kyquan.accounts.signals import SocketClosed
from kyquan.accounts.users import User
from kyquan.feature import publish
from kyquan.play import service, store, timekeeper, views
from kyquan.play.pulses import pulse
from kyquan.play.signals import Looking
from kyquan.play.views import Acknowledgement
from kyquan.realtime.sockets import socket_id
from kyquan.services import services
from kyquan.web import rate_limits
from kyquan.web.payloads import convert

MOST_WATCHED = 500  # by one socket


class Addressed(Struct):
    id: str


class Acting(Addressed):
    type: str


class Watching(Addressed):
    history: bool = True  # a page that has it saves the server from replaying the game


def watch(payload: object) -> Acknowledgement:
    now, user = timekeeper.now_for_reading(), connections.owner()
    asked = convert(payload, Watching)
    publish(Looking(asked.id, user.id if user else None))
    game = store.load(asked.id)
    if rate_limits.is_full(
        len(services().presence.games_of(socket_id()) - {game.id}), MOST_WATCHED
    ):
        raise Refusal("too-many-watched", most=MOST_WATCHED)
    join_room(game.id)
    _enter(game.id, user)
    game = store.load(game.id)  # again, so that no change falls between this and the room's news
    services().recent_games.refresh(game)
    # The room hears of a player at once. Spectators are counted at the next pulse.
    is_player = user and game.match.side_of(user.id)
    pulse([game.id], now, to=None if is_player else socket_id())
    return Acknowledgement(
        views.state(game, user.id if user else None, now, with_history=asked.history)
    )


def act(payload: object) -> Acknowledgement:
    asked = convert(payload, Acting)
    # msgspec would study the union anew for each message, so it is left to word the refusal.
    shape: Any = COMMANDS.get(asked.type, Command)
    command: Command = convert(payload, shape)
    if (user := connections.owner()) is None:
        raise Refusal("not-signed-in")
    reply = Acknowledgement(service.act(asked.id, user, command, timekeeper.now()))
    _enter(asked.id, user)  # a bot may play without watching
    return reply


def _enter(game_id: str, user: User | None) -> None:
    if connections.is_open():  # it may have closed while its message waited for the database
        services().presence.enter(socket_id(), game_id, user.id if user else None)


def leave(closed: SocketClosed) -> None:
    socket, user = closed
    now = timekeeper.wall_time()
    game_ids = services().presence.leave(socket, now)
    if user and game_ids:
        with suppress(Refusal):  # the socket must be forgotten even while the database is away
            pulse(game_ids, now, only_played_by=user.id)
