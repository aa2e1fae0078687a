"""A game's Socket.IO room: `watch` and `act` come in, `state` and `pulse` go out."""

from collections.abc import Collection

import sqlalchemy as sa
from flask_socketio import join_room
from msgspec import Struct

from game.match.commands import Command
from kyquan import database, sockets
from kyquan.accounts.sessions import caller, signed_in_caller
from kyquan.payloads import convert
from kyquan.play import service, state, store, timekeeper
from kyquan.play.presence import presence
from kyquan.play.tables import games
from kyquan.sockets import Reply, socket_id, socketio


class Addressed(Struct):
    id: str


@sockets.on("watch")
def watch(payload: object) -> Reply:
    now, user = timekeeper.now(), caller()
    game = store.load(convert(payload, Addressed).id)
    reply = {"state": state.build(game, now, with_history=True)}
    join_room(game.id)
    presence().enter(socket_id(), game.id, user.id if user else None)
    # The room hears of a player at once. Spectators are counted at the next pulse.
    is_player = user and game.match.side_of(user.id)
    pulse([game.id], now, to=None if is_player else socket_id())
    return reply


@sockets.on("act")
def act(payload: object) -> Reply:
    game_id = convert(payload, Addressed).id
    command: Command = convert(payload, Command)  # type: ignore[arg-type]  # a union
    user = signed_in_caller()
    reply = {"state": service.act(game_id, user, command, timekeeper.now())}
    presence().enter(socket_id(), game_id, user.id)  # a bot may play without watching
    return reply


@socketio.on("disconnect")  # type: ignore[untyped-decorator]
def leave(*_reason: object) -> None:
    now, user = timekeeper.now(), caller()
    game_ids = presence().leave(socket_id(), now)
    if user and game_ids:
        pulse(game_ids, now, only_played_by=user.id)


def pulse_all() -> None:
    now = timekeeper.now()
    presence().forget_old_absences(now)
    pulse(presence().games(), now)


def pulse(
    game_ids: Collection[str], now: int, *, to: str | None = None, only_played_by: int | None = None
) -> None:
    """Say who is there, and the version, by which a client sees that it has missed a state."""
    columns = games.c["id", "version", "first_id", "second_id", "active_at"]
    query = sa.select(*columns).where(games.c.id.in_(game_ids))
    with database.read() as connection:
        rows = connection.execute(query).all()
    for row in rows:
        players = {"first": row.first_id, "second": row.second_id}
        if only_played_by and only_played_by not in players.values():
            continue
        present = presence().sockets(row.id)
        onlookers = {
            user_id or socket
            for socket, user_id in present.items()
            if user_id is None or user_id not in players.values()
        }
        away = {
            side: presence().away_for(row.id, user_id, row.active_at, now)
            if user_id and user_id not in present.values()
            else None
            for side, user_id in players.items()
        }
        news = {"id": row.id, "version": row.version, "away_ms": away, "spectators": len(onlookers)}
        socketio.emit("pulse", news, to=to or row.id)
