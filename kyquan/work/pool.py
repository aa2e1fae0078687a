"""Whatever takes longer as its input grows runs in a helper process, so that no game waits for it.

A helper has the whole application and the database. What lives in the server's memory, such as
sockets and rate limits, it reaches through functions marked `in_server`.
"""

import logging
import pickle
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import wraps
from typing import IO, Any, ParamSpec, TypeVar

import gevent
from gevent.queue import Empty, LifoQueue

from game.rules import Refusal
from kyquan.services import services
from kyquan.settings import Settings
from kyquan.work import children

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

MOST_HELPERS = 6  # each holds some 80 MB
_GROWS_AFTER_SECONDS = 0.5  # starting a helper takes longer than most work does
_SETTLED_AFTER_SECONDS, _RETIRED_AFTER_SECONDS, _HUNG_AFTER_SECONDS = 5, 60, 120
_COMMAND = (sys.executable, "-P", "-m", "kyquan.cli.helper")


def send(pipe: Any, *message: object) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def receive(pipe: IO[bytes]) -> Any:
    return pickle.load(pipe)  # noqa: S301 (both ends are ours)


class _Helper:
    def __init__(self, settings: Settings) -> None:
        self.process: Any = children.start(_COMMAND)
        send(self.process.stdin, settings)

    def results(self, work: object, arguments: object, callback: Any) -> Iterator[Any]:
        """What the work yields. A failure is yielded too, as the last thing."""
        send(self.process.stdin, work, arguments)
        while (message := self._next_message())[0] != "done":
            if message[0] == "result":
                yield message[1]
                continue
            _, function, given, named = message
            try:
                answer = (function or callback)(*given, **named)
            except Exception as error:  # noqa: BLE001 (it is raised again in the helper)
                answer = error
            send(self.process.stdin, answer)

    def _next_message(self) -> Any:
        with gevent.Timeout(_HUNG_AFTER_SECONDS, TimeoutError):
            return receive(self.process.stdout)


class Pool:
    """Until it is started, as in a command or in a helper itself, work runs where it is."""

    def __init__(self, settings: Settings) -> None:
        self._settings, self.is_started = settings, False
        self._all: list[_Helper] = []
        self._idle: LifoQueue[_Helper] = LifoQueue()
        self._wanted_at = time.monotonic()

    def maintain(self) -> None:
        """Keep one helper ready, once the server has settled, and retire the rest when idle."""
        unwanted_for = time.monotonic() - self._wanted_at
        if self.is_started and not self._all and unwanted_for > _SETTLED_AFTER_SECONDS:
            self._idle.put(self._grow())
        while self._idle.qsize() > 1 and unwanted_for > _RETIRED_AFTER_SECONDS:
            self._end(self._idle.get())

    def stream(
        self, work: Callable[..., Iterator[T]], *arguments: Any, callback: Any = None
    ) -> Iterator[T]:
        failure = None
        with self._borrowed() as helper:
            for result in helper.results(work, arguments, callback):
                if isinstance(result, Exception):
                    failure = result
                else:
                    yield result
        if failure:
            raise failure

    def close(self) -> None:
        self.is_started = False
        for helper in list(self._all):
            self._end(helper)
        while self._idle.qsize():  # a restore starts the pool again
            self._idle.get()

    @contextmanager
    def _borrowed(self) -> Iterator[_Helper]:
        self._wanted_at, helper = time.monotonic(), None
        while helper is None:
            with suppress(Empty):
                helper = self._idle.get(timeout=_GROWS_AFTER_SECONDS if self._all else 0)
            if helper and helper.process.poll() is not None:
                self._end(helper)
                helper = None
            elif helper is None and len(self._all) < MOST_HELPERS:
                helper = self._grow()
        try:
            yield helper
        except BaseException as error:
            self._end(helper)  # it has died, or is in the middle of work that nobody wants
            if isinstance(error, EOFError | OSError | pickle.UnpicklingError):
                log.warning("A helper process ended in the middle of its work")
                raise Refusal("work-failed") from error
            raise
        self._idle.put(helper)

    def _grow(self) -> _Helper:
        self._all.append(helper := _Helper(self._settings))
        return helper

    def _end(self, helper: _Helper) -> None:
        with suppress(ValueError):
            self._all.remove(helper)
        helper.process.kill()
        helper.process.wait()


def run(work: Callable[..., T], *arguments: Any, callback: Callable[..., Any] | None = None) -> T:
    """`work(*arguments)`, in a helper. A callback stays here, and is its last argument there."""
    if not (pool := services().pool).is_started:
        return work(*arguments, callback) if callback else work(*arguments)
    given = (*arguments, _call_back) if callback else arguments
    result: T
    (result,) = pool.stream(_once, work, *given, callback=callback)
    return result


def _once(work: Callable[..., T], *arguments: Any) -> Iterator[T]:
    yield work(*arguments)


def in_server(function: Callable[P, T]) -> Callable[P, T]:
    """A helper that calls this function has its server run it."""

    @wraps(function)
    def anywhere(*given: P.args, **named: P.kwargs) -> T:
        if services().role != "helper":
            return function(*given, **named)
        answer: T = _ask_server(anywhere, given, named)
        return answer

    return anywhere


def _call_back(*given: object) -> Any:
    return _ask_server(None, given, {})


def _ask_server(function: object, given: object, named: object) -> Any:
    try:
        send(sys.stdout.buffer, "call", function, given, named)
        (answer,) = receive(sys.stdin.buffer)
    except (EOFError, BrokenPipeError):
        sys.exit()  # the server has gone, which is no fault of the work at hand
    if isinstance(answer, Exception):
        raise answer
    return answer
