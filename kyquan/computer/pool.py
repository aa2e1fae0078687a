"""A bounded pool of engines. Each game has one ready, and more while turns are waiting."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import gevent
from flask import Flask, current_app

from game.catalog import GAMES
from kyquan.computer.process import OUR_ENGINE, EngineFailure, EngineProcess

log = logging.getLogger(__name__)

_PAUSE_AFTER_FAILED_START = 5


class EnginePool:
    def __init__(self, most_per_game: int, command: Sequence[str] = OUR_ENGINE) -> None:
        self._most, self._command = most_per_game, command
        self._all: dict[str, list[EngineProcess]] = {game: [] for game in GAMES}
        self._idle: dict[str, list[EngineProcess]] = {game: [] for game in GAMES}
        self._on_long_search: dict[str, set[EngineProcess]] = {game: set() for game in GAMES}
        self._starting: set[str] = set()

    def is_ready(self, game: str) -> bool:
        """Whether an engine has finished compiling."""
        return len(self._all[game]) > (game in self._starting)

    def maintain(self) -> None:
        """Drop the engines that have died, and start one for any game that has none."""
        for game, idle in self._idle.items():
            for engine in [engine for engine in idle if not engine.is_alive]:
                idle.remove(engine)
                self._all[game].remove(engine)
            if not self._all[game]:
                self._grow(game)

    def take(self, game: str, *, is_long: bool = False) -> EngineProcess | None:
        """An idle engine, to be used inside `using`. If there is none, another may be started.

        Long searches leave one engine for the short ones, so that they hold up no weaker level.
        """
        if is_long and len(self._on_long_search[game]) >= max(self._most - 1, 1):
            return None
        if not self._idle[game]:
            self._grow(game)
            return None
        engine = self._idle[game].pop()
        if is_long:
            self._on_long_search[game].add(engine)
        return engine

    @contextmanager
    def using(self, game: str, engine: EngineProcess) -> Iterator[None]:
        """Give an engine back afterwards. One that fails is killed, and the failure is logged."""
        try:
            yield
        except EngineFailure as failure:
            log.warning("A %s engine is being replaced: %s", game, failure)
            engine.kill()
        finally:
            self._on_long_search[game].discard(engine)
            if engine.is_alive:
                self._idle[game].append(engine)
            else:
                self._all[game].remove(engine)

    def close(self) -> None:
        self._most = 0
        for engine in [engine for engines in self._all.values() for engine in engines]:
            engine.kill()

    def _grow(self, game: str) -> None:
        # One at a time, so that only the first compiles and the rest load its work.
        if game not in self._starting and len(self._all[game]) < self._most:
            self._starting.add(game)  # first, since starting a process lets other greenlets run
            try:
                engine = EngineProcess([*self._command, game])
            except OSError:
                self._starting.remove(game)
                raise
            self._all[game].append(engine)
            gevent.spawn(self._warm_up, game, engine)

    def _warm_up(self, game: str, engine: EngineProcess) -> None:
        try:
            engine.warm_up()
            self._idle[game].append(engine)
        except EngineFailure as failure:
            engine.kill()
            if self._most:
                log.warning("A %s engine did not start: %s", game, failure)
                gevent.sleep(_PAUSE_AFTER_FAILED_START)
            self._all[game].remove(engine)
        finally:
            self._starting.remove(game)


def init_app(app: Flask) -> None:
    app.extensions["engines"] = EnginePool(app.config["SETTINGS"].engines_per_game)


def engine_pool() -> EnginePool:
    pool: EnginePool = current_app.extensions["engines"]
    return pool
