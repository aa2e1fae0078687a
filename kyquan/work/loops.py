"""Background work: functions that are called again and again, for as long as the server runs."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import gevent
from flask import current_app
from gevent.event import Event

from game.rules import Refusal
from kyquan.feature import Loop
from kyquan.services import services

log = logging.getLogger(__name__)

T = TypeVar("T")

_STALLED_AFTER_SECONDS = 15
_STOP_SECONDS = 5  # longer than a query waits for a lock


class Loops:
    def __init__(self, loops: list[Loop]) -> None:
        self.all, self.stopping = loops, Event()
        self._running: list[gevent.Greenlet[..., None]] = []
        self._succeeded_at: dict[Loop, float] = {}

    def start(self) -> None:
        self._succeeded_at = dict.fromkeys(self.all, time.monotonic())
        self._running = [spawn(self._run, loop) for loop in self.all]

    def stop(self, seconds: float = _STOP_SECONDS) -> bool:
        """Each ends at its next pause, since a kill inside a query would break its connection."""
        self.stopping.set()
        return len(gevent.joinall(self._running, timeout=seconds)) == len(self._running)

    def are_healthy(self, now: float) -> bool:
        """Whether none is long overdue, by the monotonic clock."""
        due = (at + loop.seconds for loop, at in self._succeeded_at.items())
        return all(now - at < _STALLED_AFTER_SECONDS for at in due)

    def _run(self, loop: Loop) -> None:
        while True:
            seconds = max(loop.seconds, 1)
            with _logging_failure(loop.work):
                loop.work()
                self._succeeded_at[loop], seconds = time.monotonic(), loop.seconds
            pause(seconds)


def pause(seconds: float) -> None:
    """Wait, at a point where background work can safely end if the process is stopping."""
    if services().loops.stopping.wait(seconds):
        raise gevent.GreenletExit


def spawn(work: Callable[..., None], *arguments: Any) -> "gevent.Greenlet[..., None]":
    """Run a function in a new greenlet, inside the current application."""
    context = current_app.app_context()

    def run() -> None:
        with context, _logging_failure(work):
            work(*arguments)

    return gevent.spawn(run)


def spread(items: list[T], *, at_a_time: int, seconds: float) -> Iterator[list[T]]:
    """The items in batches, evenly over a time. With no items there is one empty batch."""
    starts = range(0, max(len(items), 1), at_a_time)
    for start in starts:
        pause(seconds / len(starts))
        yield items[start : start + at_a_time]


@contextmanager
def _logging_failure(work: Callable[..., None]) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        log.warning("%s was refused: %s", work.__name__, refusal.code)
    except Exception:
        log.exception("%s failed", work.__name__)
