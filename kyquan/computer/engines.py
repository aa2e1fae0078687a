"""The engine processes: started when they are wanted, and ended when they are not."""

import logging
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import gevent

from game.catalog import VARIANTS
from game.rules import Refusal
from kyquan.computer.machine import Capacity
from kyquan.computer.process import OUR_ENGINE, EngineFailure, EngineProcess
from kyquan.computer.views import EngineState, Status

log = logging.getLogger(__name__)

_NICENESS = 5
_FIRST_REST_SECONDS, _LONGEST_REST_SECONDS = 5, 60  # after a failed start
_RETIRED_AFTER_SECONDS = 300
_MAKES_ROOM_AFTER_SECONDS = 30  # any sooner, and two games would keep ending each other's engines
_GAMES_KEPT_READY = 2


@dataclass(eq=False)
class Program:
    """One command for one game, and the processes that run it."""

    game: str
    command: Sequence[str]
    is_ours: bool
    warm: list[EngineProcess] = field(default_factory=list)
    idle: dict[EngineProcess, float] = field(default_factory=dict)  # since when, the latest last
    wanted_at: float = float("-inf")
    is_starting: bool = False
    has_started: bool = False  # so it has been compiled
    failure: str | None = None  # why the last start failed
    rest_seconds: float = 0
    rests_until: float = float("-inf")

    @property
    def state(self) -> EngineState:
        cause = None if self.warm else self.failure
        return EngineState(self.game, self.is_ours, self._status, len(self.warm), cause)

    @property
    def _status(self) -> Status:
        if self.warm:
            return "running"
        if self.failure:
            return "failed"
        if self.has_started:
            return "resting"
        return "starting" if self.is_starting else "unused"


class EnginePool:
    def __init__(
        self,
        capacity: Capacity,
        for_analysis: Mapping[str, Sequence[str]] | None = None,
        now: Callable[[], float] = time.monotonic,
    ) -> None:
        self.capacity, self._now = capacity, now
        games = [name for name, variant in VARIANTS.items() if variant.has_engine]
        self.ours = {game: Program(game, [*OUR_ENGINE, game], is_ours=True) for game in games}
        self.others = {
            game: Program(game, command, is_ours=False)
            for game, command in (for_analysis or {}).items()
            if command and game in games
        }
        self.programs = [*self.ours.values(), *self.others.values()]
        self.is_closed = False
        self._starting: set[EngineProcess] = set()

    def program(self, game: str, *, is_analysis: bool = False) -> Program:
        if game not in self.ours:
            raise Refusal("no-engine")
        return self.others[game] if is_analysis and game in self.others else self.ours[game]

    def is_out_of_order(self, program: Program) -> bool:
        """It has failed to start, and it is too soon to try again."""
        return not program.warm and self._now() < program.rests_until

    def want(self, program: Program) -> None:
        """See that it has an engine soon."""
        program.wanted_at = self._now()
        if not program.warm:
            self.grow(program)

    def take(self, program: Program) -> EngineProcess | None:
        """The engine that was used last, since it remembers the most."""
        program.wanted_at = self._now()
        while program.idle:
            engine, _ = program.idle.popitem()
            if engine.is_alive:
                return engine
            self._end(program, engine)
        return None

    def give_back(self, program: Program, engine: EngineProcess) -> None:
        if engine.is_alive:
            program.idle[engine] = self._now()
        else:
            self._end(program, engine)

    def grow(self, program: Program) -> None:
        """Start another engine, if there is room. A program's first always has room."""
        if self.is_closed or program.is_starting or self._now() < program.rests_until:
            return
        if len(program.warm) >= self.capacity.cores or self._awaits_compiler(program):
            return
        if self._make_room() or not program.warm:
            program.is_starting = True
            gevent.spawn(self._start, program)

    def prepare_next(self) -> bool:
        """Compile for one more game, unless an engine is starting. False once all have been."""
        left = [each for each in self.ours.values() if not (each.has_started or each.failure)]
        if left and not any(each.is_starting for each in self.programs):
            self.grow(left[0])
        return bool(left)

    def tidy(self) -> None:
        """End the engines that nobody wants, but for one each of the games last wanted."""
        now = self._now()
        kept = sorted(self.ours.values(), key=lambda each: -each.wanted_at)[:_GAMES_KEPT_READY]
        for program in self.programs:
            for engine, since in list(program.idle.items()):
                if len(program.warm) > 1:
                    is_spare = now - since > _RETIRED_AFTER_SECONDS
                else:
                    is_unwanted = now - program.wanted_at > _RETIRED_AFTER_SECONDS
                    is_spare = is_unwanted and program not in kept
                if is_spare or not engine.is_alive:
                    self._end(program, engine)

    def close(self) -> None:
        self.is_closed = True
        for engine in [*self._starting, *(one for each in self.programs for one in each.warm)]:
            engine.kill()

    def _awaits_compiler(self, program: Program) -> bool:
        """The games of a family may share compiled code, which only one of them need compile."""
        family = VARIANTS[program.game].family
        return (program.is_ours and not program.has_started) and any(
            each.is_starting and not each.has_started and VARIANTS[each.game].family == family
            for each in self.ours.values()
        )

    def _make_room(self) -> bool:
        if sum(len(each.warm) + each.is_starting for each in self.programs) < self.capacity.engines:
            return True
        idle = [(at, each, engine) for each in self.programs for engine, at in each.idle.items()]
        if idle:
            since, program, engine = min(idle, key=lambda each: each[0])
            if self._now() - since > _MAKES_ROOM_AFTER_SECONDS:
                self._end(program, engine)
                return True
        return False

    def _end(self, program: Program, engine: EngineProcess) -> None:
        program.idle.pop(engine, None)
        program.warm.remove(engine)
        gevent.spawn(engine.kill)  # waiting for it here would let other greenlets change the pool

    def _start(self, program: Program) -> None:
        engine = None
        try:
            engine = EngineProcess(program.game, program.command, _NICENESS)
            self._starting.add(engine)
            engine.warm_up()
        except (OSError, EngineFailure) as failure:
            if engine:
                engine.kill()
            self._note_failure(program, failure, engine.last_words if engine else "")
        else:
            program.has_started, program.failure, program.rest_seconds = True, None, 0
            program.warm.append(engine)
            self.give_back(program, engine)
        finally:
            self._starting -= {engine}
            program.is_starting = False

    def _note_failure(self, program: Program, failure: Exception, last_words: str) -> None:
        cause = ": ".join([str(failure), *last_words.splitlines()[-1:]])[:300]
        if cause != program.failure and not self.is_closed:
            log.error(
                "%s", f"A {program.game} engine did not start: {failure}\n{last_words}".strip()
            )
        rest = min(2 * program.rest_seconds or _FIRST_REST_SECONDS, _LONGEST_REST_SECONDS)
        program.failure, program.rest_seconds, program.rests_until = cause, rest, self._now() + rest
