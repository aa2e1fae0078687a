"""One search's turn at an engine: streaming its lines, and giving way to others."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

import gevent
from gevent.util import wrap_errors
from msgspec.structs import replace

from game.line import Line
from game.rules import Refusal, Rules
from kyquan.analysis import lines
from kyquan.analysis.views import Answer
from kyquan.computer.process import EngineFailure, EngineProcess, Variation

_TICK_SECONDS = 0.05
_FIRST_TURN_MS = 100
_GROWTH = 4  # each turn starts its search afresh, so only a much longer one sees deeper
_NEWCOMER_WAITS_MS = 400
_NEWS_EVERY_MS = 300


class TimeSource(NamedTuple):
    now: Callable[[], float] = time.monotonic  # in seconds
    sleep: Callable[[float], object] = gevent.sleep


class Listener(Protocol):
    """Whoever asked for a search."""

    id: str

    def is_present(self) -> bool: ...

    def check_entitled(self) -> None:
        """Raises a Refusal if they may no longer be helped."""

    def tell(self, news: Answer) -> None: ...

    def refuse(self, refusal: Refusal) -> None: ...


@dataclass(eq=False)
class Search:
    person: str
    listener: Listener
    rules: Rules[Any]
    line: Line
    notation: str
    most_ms: int
    spent_ms: int = 0
    is_running: bool = False
    is_over: bool = False
    news: Answer = field(default_factory=Answer)

    @property
    def is_wanted(self) -> bool:
        return not self.is_over and self.listener.is_present()

    def refuse(self, refusal: Refusal) -> None:
        if not self.is_over:
            self.is_over = True
            self.listener.refuse(refusal)

    def publish(self, variations: list[Variation], *, is_last: bool = False) -> None:
        try:
            self.listener.check_entitled()
        except Refusal as refusal:  # caught here, since the engine is in the middle of a search
            self.refuse(refusal)
        if not self.is_wanted:
            return
        position, before = self.rules.parse_fen(self.line.fen), self.news
        self.news = lines.improved(before, self.rules, position, variations, self.notation)
        self.is_over = is_last
        if is_last or self.news != before:
            self.listener.tell(replace(self.news, done=is_last))


class Loan(NamedTuple):
    """What the scheduler has lent for one turn."""

    engine: EngineProcess
    threads: int
    is_wanted_back: Callable[[], bool]


def take_turn(
    search: Search, loan: Loan, waiting: Callable[[], list[Search]], clock: TimeSource
) -> int:
    """Search until the end, or until someone who is waiting is due. Returns the time taken."""
    latest: list[Variation] = []

    def keep(variations: list[Variation]) -> None:
        latest[:] = variations

    began, left = clock.now(), search.most_ms - search.spent_ms
    analyse = wrap_errors((EngineFailure, Refusal), loan.engine.analyse)
    job = gevent.spawn(
        analyse, search.line, left, width=lines.WIDTH, threads=loan.threads, report=keep
    )
    taken, news_due, is_cut_short = 0, _FIRST_TURN_MS, False
    while not (job.ready() or is_cut_short):
        clock.sleep(_TICK_SECONDS)
        taken = round(1000 * (clock.now() - began))
        if job.ready() or not latest:
            continue
        is_cut_short = not search.is_wanted or _must_give_way(search, taken, waiting())
        is_cut_short |= taken >= _FIRST_TURN_MS and loan.is_wanted_back()
        if is_cut_short:
            loan.engine.stop()  # `report` would be asked only at the next depth
        elif taken >= news_due:
            search.publish(latest)
            news_due = taken + _NEWS_EVERY_MS
    if isinstance(result := job.get(), EngineFailure | Refusal):
        raise result
    search.spent_ms += taken
    search.publish(result, is_last=not is_cut_short or taken >= left)
    return min(taken, left)


def _must_give_way(search: Search, taken: int, waiting: list[Search]) -> bool:
    due = max(_FIRST_TURN_MS, _GROWTH * search.spent_ms)
    if any(each.spent_ms < search.spent_ms for each in waiting):
        due = min(due, _NEWCOMER_WAITS_MS)
    return bool(waiting) and taken >= due
