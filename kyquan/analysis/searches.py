"""Shares the analysis engines: one search for each person, in slices, the least served first.

An engine remembers positions between slices, so a search that is taken up again soon goes deeper.
All of this is in memory, because a socket and the engines that serve it are on one server.
"""

import logging
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Protocol

from game.line import Line
from game.rules import Refusal, Rules
from kyquan.analysis import lines
from kyquan.analysis.allowances import Allowances
from kyquan.analysis.positions import Json
from kyquan.computer.pool import EnginePool
from kyquan.computer.process import EngineProcess

log = logging.getLogger(__name__)

USUAL_MS, DEEPER_MS = 10_000, 60_000  # of engine time for one search
_FIRST_SLICE_MS, _SLICE_MS = 100, 400
_PATIENCE_SECONDS = 30


class Listener(Protocol):
    """Whoever asked for a search."""

    id: str

    def is_present(self) -> bool: ...

    def check_entitled(self) -> None:
        """Raises a Refusal if they may no longer be helped."""

    def tell(self, news: Json) -> None: ...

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
    news: Json = field(default_factory=lambda: {"depth": 0, "lines": []})


class Searches:
    def __init__(
        self,
        pool: EnginePool,
        engines_per_game: int,
        spawn: Callable[..., object],
        clock: Callable[[], float],
    ) -> None:
        self._pool, self._most_workers, self._spawn = pool, engines_per_game, spawn
        self._clock = clock  # in seconds
        self._by_person: dict[str, Search] = {}  # oldest first
        self._workers: Counter[str] = Counter()
        self.allowances = Allowances()

    def start(self, search: Search) -> None:
        older = self._by_person.pop(search.person, None)
        self._by_person[search.person] = search
        game = search.rules.name
        wanted = sum(each.rules is search.rules for each in self._by_person.values())
        if self._workers[game] < min(wanted, self._most_workers):
            self._workers[game] += 1
            self._spawn(self._work, game)
        if older:  # it may be in another of their windows
            older.listener.tell(older.news | {"done": True})

    def stop(self, is_chosen: Callable[[Search], bool]) -> None:
        self._by_person = {
            key: each for key, each in self._by_person.items() if not is_chosen(each)
        }

    def _is_wanted(self, search: Search) -> bool:
        return self._by_person.get(search.person) is search and search.listener.is_present()

    def _end(self, search: Search) -> None:
        self.stop(lambda each: each is search)

    def _waiting(self, game: str) -> list[Search]:
        self.stop(lambda each: not each.listener.is_present())
        everyone = self._by_person.values()
        return [each for each in everyone if each.rules.name == game and not each.is_running]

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
                    self._take_turn(search, engine)
        except Refusal as refusal:  # this search's engine failed, or none has come
            stranded = [] if self._pool.is_ready(game) else self._waiting(game)
            for each in [search] if search else stranded:
                self._refuse(each, refusal)
        except Exception:
            log.exception("Analysis failed")
            for each in [search] if search else self._waiting(game):
                self._refuse(each, Refusal("server-error"))

    def _refuse(self, search: Search, refusal: Refusal) -> None:
        self._end(search)
        search.listener.refuse(refusal)

    def _take_turn(self, search: Search, engine: EngineProcess) -> None:
        search.is_running = True
        try:
            search.listener.check_entitled()
        except Refusal as refusal:  # caught here, since the pool kills an engine on any error
            self._refuse(search, refusal)
            return
        began = self._clock()
        length = _SLICE_MS if search.spent_ms else _FIRST_SLICE_MS
        length = min(length, search.most_ms - search.spent_ms)
        variations = engine.analyse(
            search.line, length, width=lines.WIDTH, report=lambda _: self._is_wanted(search)
        )
        taken = min(round(1000 * (self._clock() - began)), length)
        self.allowances.spend(search.person, taken, began)
        search.spent_ms += length
        search.is_running = False
        if not self._is_wanted(search):
            return
        position, before = search.rules.parse_fen(search.line.fen), search.news
        search.news = lines.improved(before, search.rules, position, variations, search.notation)
        has_nothing_to_add = taken < length / 2
        if is_done := has_nothing_to_add or search.spent_ms >= search.most_ms:
            self._end(search)
        if is_done or search.news != before:
            search.listener.tell(search.news | {"done": is_done})
