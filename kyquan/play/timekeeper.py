"""The server's time: it ends games that are due, and gives back time when the server was down."""

import time
from collections.abc import Callable
from contextlib import suppress

import sqlalchemy as sa
from msgspec.structs import replace

from game.match import referee
from game.match.match import Match
from game.rules import Refusal
from kyquan.db import database
from kyquan.feature import publish
from kyquan.play import service, store
from kyquan.play.signals import DowntimeEnded
from kyquan.play.tables import games, heartbeat
from kyquan.services import services
from kyquan.web import rate_limits
from kyquan.work import loops
from kyquan.work.pool import in_server

_BEAT_MS = 500
_DOWNTIME_MS = 2000  # a longer gap between beats is a stop, a sleep or a change of the time
_DUE = store.ALL_GAMES.where(games.c.due_at <= sa.bindparam("now"))


def wall_time() -> int:
    return time.time_ns() // 1_000_000


@in_server
def now() -> int:
    """The time in milliseconds. Any downtime before it has been given back to the games."""
    if services().role == "worker":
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
    if abs(clock() - services().last_beat) < _BEAT_MS:
        return
    with database.write("heartbeat") as connection:
        moment = clock()  # only now, since another server may have beaten while this one waited
        last = connection.scalar(sa.select(heartbeat.c.at))
        if last is None:
            connection.execute(heartbeat.insert(), {"id": 1, "at": moment})
        else:
            if abs(moment - last) > _DOWNTIME_MS:
                _postpone_games(connection, moment - last)
                publish(DowntimeEnded(connection, moment - last, moment))
                moment = clock()  # or a slow shift would look like more downtime
                services().presence.restart(moment)
                if moment < last:
                    rate_limits.start_afresh()
            connection.execute(heartbeat.update(), {"at": moment})
    services().last_beat = moment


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
        if owed := _owed(game.match, gap):
            later = replace(game, match=referee.postpone(game.match, owed))
            with suppress(store.Conflict):  # it has just been moved in
                store.save(connection, game, later)
    # A search that was claimed before the gap died with its server, or has the wrong lease.
    connection.execute(games.update().where(games.c.computer_due_at > 0), {"computer_due_at": 0})


def _owed(match: Match, gap: int) -> int:
    """How much of a downtime a game gets back."""
    if match.status == "playing" if match.terms.days else match.clock and match.have_both_moved:
        return gap
    if gap < 0:
        return gap if -gap > referee.SITTING else 0
    return max(gap - referee.SITTING, 0)  # so that last week's game does not seem to be going on


def keep_time() -> None:
    end_due_games(now())


def end_due_games(moment: int) -> None:
    for due in store.load_all(_DUE, now=moment):
        with suppress(Refusal):  # a move came first
            service.change(
                due.id, lambda game: referee.expire(game.rules, game.match, moment), moment
            )
