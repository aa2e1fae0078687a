"""Shares the analysis engines: one search for each person, in turns, the least served first.

All of this is in memory, because a socket and the engines that serve it are on one server.
"""

import logging
from collections import Counter
from collections.abc import Callable

from game.rules import Refusal
from kyquan.analysis.allowances import Allowances
from kyquan.analysis.turns import Search, TimeSource, take_turn
from kyquan.computer.pool import EnginePool

log = logging.getLogger(__name__)

USUAL_MS, DEEPER_MS = 10_000, 60_000  # of engine time for one search
_PATIENCE_SECONDS = 30


class Searches:
    def __init__(
        self,
        pool: EnginePool,
        engines_per_game: int,
        spawn: Callable[..., object],
        clock: TimeSource,
    ) -> None:
        self._pool, self._most_workers = pool, engines_per_game
        self._spawn, self._clock = spawn, clock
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
        if self._workers[game] < min(demand, self._most_workers):
            self._workers[game] += 1
            self._spawn(self._work, game)
        for each in in_other_windows:
            each.listener.tell(each.news | {"done": True})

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
        search = None
        try:
            # The engine first: a search must not be tied to one that is still starting.
            with self._pool.borrowed(game, _PATIENCE_SECONDS) as engine:
                search = min(self._waiting(game), key=lambda each: each.spent_ms, default=None)
                if search:
                    search.is_running = True
                    taken = take_turn(search, engine, lambda: self._waiting(game), self._clock)
                    self.allowances.spend(search.person, taken, self._clock.now())
                    search.is_running = False
        except Refusal as refusal:  # this search's engine failed, or none has come
            stranded = [] if self._pool.is_ready(game) else self._waiting(game)
            for each in [search] if search else stranded:
                each.refuse(refusal)
        except Exception:
            log.exception("Analysis failed")
            for each in [search] if search else self._waiting(game):
                each.refuse(Refusal("server-error"))
