"""Background work: functions that are called again and again, for as long as the server runs."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

import gevent
from flask import Flask, current_app
from gevent.event import Event

from game.rules import Refusal

log = logging.getLogger(__name__)

T = TypeVar("T")

_STALLED_AFTER_SECONDS = 15
_STOP_SECONDS = 5  # longer than a query waits for a lock


@dataclass
class _Loop:
    seconds: float
    work: Callable[[], None]
    succeeded_at: float | None = None  # None until the loop starts


def every(app: Flask, seconds: float, work: Callable[[], None]) -> None:
    app.extensions.setdefault("loops", []).append(_Loop(seconds, work))


def start_all() -> list["gevent.Greenlet[..., None]"]:
    return [spawn(_run, loop) for loop in current_app.extensions["loops"]]


def stop_all(running: list["gevent.Greenlet[..., None]"], seconds: float = _STOP_SECONDS) -> None:
    """Each ends at its next pause. Killing one inside a query would leave its connection broken."""
    _stopping().set()
    gevent.joinall(running, timeout=seconds)


def pause(seconds: float) -> None:
    """Wait, at a point where background work can safely end if the process is stopping."""
    if _stopping().wait(seconds):
        raise gevent.GreenletExit


def _stopping() -> Event:
    event: Event = current_app.extensions.setdefault("stopping", Event())
    return event


def are_healthy() -> bool:
    stale = time.monotonic() - _STALLED_AFTER_SECONDS
    return all((loop.succeeded_at or stale + 1) > stale for loop in current_app.extensions["loops"])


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


def _run(loop: _Loop) -> None:
    loop.succeeded_at = time.monotonic()
    while True:
        seconds = max(loop.seconds, 1)
        with _logging_failure(loop.work):
            loop.work()
            loop.succeeded_at, seconds = time.monotonic(), loop.seconds
        pause(seconds)


@contextmanager
def _logging_failure(work: Callable[..., None]) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        log.warning("%s was refused: %s", work.__name__, refusal.code)
    except Exception:
        log.exception("%s failed", work.__name__)
