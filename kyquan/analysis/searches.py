"""Shares what the scheduler gives to analysis: one search a person, the least served first.

All of this is in memory, because a socket and the engines that serve it are on one server.
"""

import logging
from collections import Counter
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from game.rules import Refusal
from kyquan.analysis.allowances import Allowances
from kyquan.analysis.turns import Loan, Search, TimeSource, take_turn
from kyquan.computer.scheduler import Scheduler, Urgency
from kyquan.work import loops

log = logging.getLogger(__name__)

USUAL_MS, DEEPER_MS = 10_000, 60_000  # of engine time for one search


class Searches:
    def __init__(
        self,
        scheduler: Scheduler,
        spawn: Callable[..., object] = loops.spawn,
        clock: TimeSource | None = None,
    ) -> None:
        self._scheduler = scheduler
        self._spawn, self._clock = spawn, clock or TimeSource()
        self._searches: list[Search] = []  # oldest first
        self._workers: Counter[str] = Counter()
        self.allowances = Allowances()

    def start(self, search: Search) -> None:
        game = search.rules.name
        in_other_windows = [each for each in self._wanted() if each.person == search.person]
        for each in in_other_windows:
            each.is_over = True
        self._searches.append(search)
        demand = sum(each.rules is search.rules for each in self._wanted())
        if self._workers[game] < min(demand, self._scheduler.cores):
            self._workers[game] += 1
            self._spawn(self._work, game)
        for each in in_other_windows:
            each.listener.tell(replace(each.news, done=True))

    def stop(self, listener_id: str) -> None:
        for search in self._searches:
            search.is_over |= search.listener.id == listener_id

    def _wanted(self) -> list[Search]:
        self._searches = [each for each in self._searches if each.is_wanted]
        return self._searches

    def _waiting(self, game: str) -> list[Search]:
        return [each for each in self._wanted() if each.rules.name == game and not each.is_running]

    def _work(self, game: str) -> None:
        try:
            while self._waiting(game):
                self._serve_one(game)
        finally:
            self._workers[game] -= 1

    def _serve_one(self, game: str) -> None:
        scheduler, search = self._scheduler, None
        try:
            # The engine first: a search must not be tied to one that is still starting.
            with scheduler.lease(game, Urgency.ANALYSIS) as lease:
                search = min(self._waiting(game), key=lambda each: each.spent_ms, default=None)
                if search:
                    search.is_running = True
                    threads = 1 if self._waiting(game) else scheduler.spread(lease)
                    loan = Loan(lease.engine, threads, partial(scheduler.is_wanted_back, lease))
                    taken = take_turn(search, loan, lambda: self._waiting(game), self._clock)
                    self.allowances.spend(search.person, taken, self._clock.now())
                    search.is_running = False
        except Refusal as refusal:  # this search's engine failed, or none has come
            is_only_busy = scheduler.pool.program(game, is_analysis=True).warm
            stranded = [] if is_only_busy else self._waiting(game)
            for each in [search] if search else stranded:
                each.refuse(refusal)
        except Exception:
            log.exception("Analysis failed")
            for each in [search] if search else self._waiting(game):
                each.refuse(Refusal("server-error"))
