"""Bounded pools of engines, one for each purpose, so that study never holds up a game."""

import logging
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Literal

import gevent
from flask import Flask, current_app

from game.catalog import GAMES
from game.rules import Refusal
from kyquan.computer.process import OUR_ENGINE, EngineFailure, EngineProcess

log = logging.getLogger(__name__)

Purpose = Literal["play", "analysis", "review"]

BORROWERS_LOOK_SECONDS = 0.01
_PAUSE_AFTER_FAILED_START = 5
_RETIRED_AFTER_SECONDS = 300  # an idle engine holds some 180 MB


class EnginePool:
    def __init__(
        self,
        most_per_game: int,
        commands: Mapping[str, Sequence[str]] | None = None,
        *,
        niceness: int = 5,
        keeps_one_ready: bool = True,
    ) -> None:
        self._most, self._commands = most_per_game, commands or {}
        self._niceness, self._keeps_one_ready = niceness, keeps_one_ready
        self._wanted_at = dict.fromkeys(GAMES, 0.0)
        self._all: dict[str, list[EngineProcess]] = {game: [] for game in GAMES}
        self._idle: dict[str, list[EngineProcess]] = {game: [] for game in GAMES}
        self._on_long_search: dict[str, set[EngineProcess]] = {game: set() for game in GAMES}
        self._starting: set[str] = set()

    def is_ready(self, game: str) -> bool:
        """Whether an engine has finished compiling."""
        return len(self._all[game]) > (game in self._starting)

    def maintain(self) -> None:
        """Drop the engines that have died or are no longer wanted, and keep one ready."""
        for game, idle in self._idle.items():
            is_unwanted = time.monotonic() - self._wanted_at[game] > _RETIRED_AFTER_SECONDS
            spare = idle[int(self._keeps_one_ready) :] if is_unwanted else []
            dropped = [engine for engine in idle if engine in spare or not engine.is_alive]
            for engine in dropped:
                idle.remove(engine)
                self._all[game].remove(engine)
            for engine in dropped:
                engine.kill()
            if self._keeps_one_ready and not self._all[game]:
                self._grow(game)

    def take(self, game: str, *, is_long: bool = False) -> EngineProcess | None:
        """An idle engine, to be used inside `using`. If there is none, another may be started.

        Long searches leave one engine for the short ones, so that they hold up no weaker level.
        """
        self._wanted_at[game] = time.monotonic()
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
            if self._most:  # otherwise `close` ended it
                log.warning("A %s engine is being replaced: %s", game, failure)
            engine.kill()
        except Refusal:
            raise  # the database's, between two requests to the engine
        except BaseException:
            engine.kill()  # it may be in the middle of an answer
            raise
        finally:
            self._on_long_search[game].discard(engine)
            if engine.is_alive:
                self._idle[game].append(engine)
            else:
                self._all[game].remove(engine)

    @contextmanager
    def borrowed(self, game: str, patience_seconds: float) -> Iterator[EngineProcess]:
        """Wait for an engine. If none comes, or it fails, the work is refused."""
        deadline = time.monotonic() + patience_seconds
        while not (engine := self.take(game)) and time.monotonic() < deadline:
            gevent.sleep(BORROWERS_LOOK_SECONDS)
        if engine:
            with self.using(game, engine):
                yield engine
                return
        raise Refusal("computer-unavailable")

    def close(self) -> None:
        self._most = 0
        for engine in [engine for engines in self._all.values() for engine in engines]:
            engine.kill()

    def _grow(self, game: str) -> None:
        # One at a time, so that only the first compiles and the rest load its work.
        if game not in self._starting and len(self._all[game]) < self._most:
            self._starting.add(game)  # first, since starting a process lets other greenlets run
            try:
                command = self._commands.get(game) or [*OUR_ENGINE, game]
                engine = EngineProcess(game, command, self._niceness)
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
    settings = app.config["SETTINGS"]
    most, others = settings.engines_per_game, settings.analysis_engines
    app.extensions["engines"] = {
        "play": EnginePool(most, keeps_one_ready=settings.runs_engine_work),
        "analysis": EnginePool(most, others, niceness=10, keeps_one_ready=False),
        "review": EnginePool(1, niceness=10, keeps_one_ready=False),
    }


def engine_pool(purpose: Purpose = "play") -> EnginePool:
    pool: EnginePool = current_app.extensions["engines"][purpose]
    return pool


def maintain_all() -> None:
    for pool in current_app.extensions["engines"].values():
        pool.maintain()


def close_all() -> None:
    for pool in current_app.extensions["engines"].values():
        pool.close()
