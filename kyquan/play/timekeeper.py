"""The server's time: it ends games that are due, and gives back time when the server was down."""

import time
from collections.abc import Callable
from contextlib import suppress

import sqlalchemy as sa
from flask import current_app
from msgspec.structs import replace

from game.match import referee
from game.rules import Refusal
from kyquan import database, loops
from kyquan.play import service, store
from kyquan.play.presence import presence
from kyquan.play.tables import games, heartbeat

_BEAT_MS = 500
_DOWNTIME_MS = 2000  # a longer gap between beats is a stop, a sleep or a change of the time
_LONG_DOWNTIME_MS = 3_600_000  # only this much matters to a game with no running clock
_DUE = store.ALL_GAMES.where(games.c.due_at <= sa.bindparam("now"))


def wall_time() -> int:
    return time.time_ns() // 1_000_000


def now() -> int:
    """The time in milliseconds. Any downtime before it has been given back to the games."""
    if current_app.config["IS_WORKER"]:
        _await_a_server()
    else:
        beat(wall_time)
    return wall_time()


def now_for_reading() -> int:
    """For what changes nothing, and so should work while the database cannot be written."""
    with suppress(Refusal):
        return now()
    return wall_time()


def beat(clock: Callable[[], int]) -> None:
    if abs(clock() - current_app.extensions.get("last_beat", 0)) < _BEAT_MS:
        return
    with database.write() as connection:
        moment = clock()  # only now, since another server may have beaten while this one waited
        last = connection.scalar(sa.select(heartbeat.c.at))
        if last is None:
            connection.execute(heartbeat.insert(), {"id": 1, "at": moment})
        else:
            if abs(moment - last) > _DOWNTIME_MS:
                _postpone_games(connection, moment - last)
                moment = clock()  # or a slow shift would look like more downtime
                presence().restart(moment)
            connection.execute(heartbeat.update(), {"at": moment})
    current_app.extensions["last_beat"] = moment


def _await_a_server() -> None:
    """A worker does not beat: while no server runs, nobody can move, so that is downtime too."""
    while True:
        with database.read() as connection:
            last = connection.scalar(sa.select(heartbeat.c.at)) or 0
        if abs(wall_time() - last) <= _DOWNTIME_MS:
            return
        loops.pause(_BEAT_MS / 1000)


def _postpone_games(connection: sa.Connection, gap: int) -> None:
    for game in store.load_all(store.ALL_GAMES.where(games.c.due_at >= 0)):
        match = game.match
        if (match.clock and match.have_both_moved) or abs(gap) > _LONG_DOWNTIME_MS:
            with suppress(store.Conflict):  # it has just been moved in
                store.save(connection, game, replace(game, match=referee.postpone(match, gap)))
    # A search that was claimed before the gap died with its server, or has the wrong lease.
    connection.execute(games.update().where(games.c.computer_due_at > 0), {"computer_due_at": 0})


def keep_time() -> None:
    end_due_games(now())


def end_due_games(moment: int) -> None:
    for due in store.load_all(_DUE, now=moment):
        with suppress(Refusal):  # a move came first
            service.change(
                due.id, lambda game: referee.expire(game.rules, game.match, moment), moment
            )
