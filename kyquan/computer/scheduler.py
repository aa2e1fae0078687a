"""One queue for all of a process's searches, which shares the machine's cores among them.

Each request is due at a time that its urgency sets, and the earliest is served first. So play comes
before study, and yet nothing waits for ever.
"""

import logging
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from enum import Enum
from functools import partial

import gevent
from gevent.event import Event

from game.rules import Refusal
from kyquan.computer import machine
from kyquan.computer.engines import EnginePool, Program
from kyquan.computer.process import EngineFailure, EngineProcess

log = logging.getLogger(__name__)

_TICK_SECONDS = 0.01
_SHORTEST_SECONDS = 0.06  # no search is cut shorter
_STUDY_KEEPS_SECONDS = 0.4  # its engine, against other study
_SLACK = 1.5  # a move is due after this many times the search that it asks for
_EACH_MORE_SECONDS = 0.5  # so that one person's many games hold up nobody else's
_IDLE_AFTER_SECONDS = 3


class Urgency(Enum):
    """The values are the seconds after which a request is due."""

    NOW = 0.6  # someone is waiting at a board: for a move, a hint or a verdict
    ANALYSIS = 4
    REVIEW = 6  # its first result
    SPARE = 15  # when there is time


@dataclass(eq=False)
class Request:
    program: Program
    urgency: Urgency
    due_at: float
    person: Hashable
    answer: "Lease | Refusal | None" = None
    answered: Event = field(default_factory=Event)


@dataclass(eq=False)
class Lease:
    """An engine, and a core to run it on."""

    request: Request
    engine: EngineProcess
    began: float
    threads: int = 1

    def shortened(self, milliseconds: int) -> int:
        """A search that begins late ends when it is due, but keeps a quarter of its time."""
        left = round(1000 * (self.request.due_at - self.began))
        return min(milliseconds, max(left, milliseconds // 4, round(1000 * _SHORTEST_SECONDS)))


class Scheduler:
    def __init__(
        self,
        pool: EnginePool,
        permit: Callable[..., None] = lambda *_, **__: None,
        now: Callable[[], float] = time.monotonic,
    ) -> None:
        self.pool, self.cores = pool, pool.capacity.cores
        self._permit, self._now = permit, now
        self._waiting: list[Request] = []  # the earliest due first
        self._leases: list[Lease] = []
        self._ticker: gevent.Greenlet[..., None] | None = None
        self._busy_at = now()
        self.are_all_awaited = False

    @contextmanager
    def lease(
        self,
        game: str,
        urgency: Urgency,
        *,
        milliseconds: int = 0,
        patience_seconds: float = 30,
        person: Hashable = None,
        is_play: bool = False,
    ) -> Iterator[Lease]:
        """Wait for an engine. If none comes, or it fails, the work is refused.

        A search that is wanted `NOW` says how long it would like, and is stopped when the queue
        needs it to be. Any other work asks `is_wanted_back` as it goes.
        """
        program = self.pool.program(game, is_analysis=urgency is Urgency.ANALYSIS)
        own = sum(each.person == person for each in self._waiting) if person else 0
        delay = urgency.value + _SLACK * milliseconds / 1000 + own * _EACH_MORE_SECONDS
        lease = self._wait(Request(program, urgency, self._now() + delay, person), patience_seconds)
        lease.engine.permit = partial(self._permit, is_play=is_play)
        try:
            yield lease
        except EngineFailure as failure:
            lease.engine.kill()
            if not self.pool.is_closed:
                said = f"A {game} engine is being replaced: {failure}\n{lease.engine.last_words}"
                log.warning("%s", said.strip())
            raise Refusal("computer-unavailable") from failure
        except Refusal:
            raise  # fair play's or the database's, between two requests to the engine
        except BaseException:
            lease.engine.kill()  # it may be in the middle of an answer
            raise
        finally:
            self._end(lease)

    def spread(self, lease: Lease) -> int:
        """Lend it the idle cores too, until others want them. Returns how many it now has."""
        if not self._contenders(lease):
            idle = max(self.cores - sum(each.threads for each in self._leases), 0)
            lease.threads = min(lease.threads + idle, lease.engine.most_threads)
        return lease.threads

    def is_wanted_back(self, lease: Lease) -> bool:
        """Whether it has a core that is no longer idle, or holds up someone who is due first."""
        if lease.threads > 1 and sum(each.threads for each in self._leases) > self.cores:
            return True
        now = self._now()
        has_had_a_turn = now - lease.began >= _STUDY_KEEPS_SECONDS
        return any(
            each.urgency is Urgency.NOW
            or (has_had_a_turn and each.due_at < now + lease.request.urgency.value)
            for each in self._contenders(lease)
        )

    def is_wanted_back_from(self, engine_id: int) -> bool:
        return any(
            self.is_wanted_back(each) for each in self._leases if each.engine.id == engine_id
        )

    def maintain(self, *, prepares: bool) -> None:
        """End the engines that nobody wants, and compile the rest while there is nothing to do."""
        self.pool.tidy()
        if self._leases or any(each.program.warm for each in self._waiting):
            self._busy_at = self._now()
        is_idle = self._now() - self._busy_at > _IDLE_AFTER_SECONDS and not self._waiting
        if self.are_all_awaited or (prepares and is_idle and machine.has_idle_core()):
            self.are_all_awaited &= self.pool.prepare_next()

    def tick(self) -> None:
        """Serve whoever can be, and stop the longest search if it has had its share."""
        self._serve()
        searches = [each for each in self._leases if each.request.urgency is Urgency.NOW]
        for lease in sorted(searches, key=lambda each: -each.engine.searched_seconds):
            if lease.engine.searched_seconds >= self._share(lease):
                with suppress(EngineFailure):  # whoever holds it will find out
                    lease.engine.stop()
                return

    def _share(self, lease: Lease) -> float:
        """The seconds that each search may take, if all who wait are to be answered when due."""
        now, lanes = self._now(), len(self._leases)
        urgent = [each for each in self._contenders(lease) if each.urgency is Urgency.NOW]
        shares = [(each.due_at - now) / (1 + place // lanes) for place, each in enumerate(urgent)]
        return max(min(shares, default=float("inf")), _SHORTEST_SECONDS)

    def _contenders(self, lease: Lease) -> list[Request]:
        """Those who could begin if it ended. One whose engine is still starting could not."""
        program = lease.request.program
        return [each for each in self._waiting if each.program is program or each.program.idle]

    def _wait(self, request: Request, seconds: float) -> Lease:
        self._waiting = sorted([*self._waiting, request], key=lambda each: each.due_at)
        self._serve()
        if self._waiting and not self._ticker:  # a greenlet that has ended is false
            self._ticker = gevent.spawn(self._tick_while_any_wait)
        try:
            request.answered.wait(seconds)
        except BaseException:
            if isinstance(request.answer, Lease):
                self._end(request.answer)
            raise
        finally:
            if request.answer is None:
                self._waiting.remove(request)
        if isinstance(request.answer, Lease):
            return request.answer
        raise request.answer or Refusal("computer-unavailable")

    def _tick_while_any_wait(self) -> None:
        while self._waiting:
            self.tick()
            gevent.sleep(_TICK_SECONDS)

    def _serve(self) -> None:
        """Nothing in here lets another greenlet run."""
        for request in list(self._waiting):
            program = request.program
            if self.pool.is_out_of_order(program):
                request.answer = Refusal("engine-failed", cause=program.failure)
            elif len(self._leases) < self.cores and (engine := self.pool.take(program)):
                request.answer = Lease(request, engine, self._now())
                self._leases.append(request.answer)
            if request.answer:
                self._waiting.remove(request)
                request.answered.set()
        for program in {each.program for each in self._waiting if not each.program.idle}:
            self.pool.grow(program)

    def _end(self, lease: Lease) -> None:
        self._leases.remove(lease)
        self._busy_at = self._now()
        self.pool.give_back(lease.request.program, lease.engine)
        self._serve()
