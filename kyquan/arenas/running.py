"""The loop that keeps arenas going. It holds nothing in memory, and every server runs it."""

from game.arena import pairing
from game.match.referee import SITTING
from game.rules import ignoring
from kyquan.arenas import boards, service, store
from kyquan.arenas.tables import arenas
from kyquan.play import timekeeper
from kyquan.play.signals import DowntimeEnded
from kyquan.work import pool

_CROWD = 12  # more than so many are paired in the pool


def keep_going() -> None:
    advance(timekeeper.now())


def advance(now: int) -> None:
    boards.end_unanswered(now)
    for arena_id in store.ids(arenas.c.phase == "running"):
        with ignoring("arena-not-found"):  # it has just been deleted
            _advance(store.load(arena_id), now)


def _advance(stored: store.StoredArena, now: int) -> None:
    time = stored.time(now)
    if time >= stored.arena.duration:
        service.change(stored.id, lambda arena, _time: arena, now)  # which notes that it is over
    elif (waiting := len(pairing.waiting(stored.arena, time))) > _CROWD:
        pool.run(boards.pair, stored.id, now)
    elif waiting > 1:
        boards.pair(stored.id, now)


def give_time_back(downtime: DowntimeEnded) -> None:
    """An arena's clock stands still while no server runs, as those of its games do."""
    owed = 0 if downtime.gap > SITTING else downtime.gap  # it must not go on in next week's lesson
    later = {"started_at": arenas.c.started_at + owed, "resumed_at": downtime.now}
    update = arenas.update().filter_by(phase="running")
    downtime.connection.execute(update.values(version=arenas.c.version + 1, **later))
