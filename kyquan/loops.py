"""Background work: functions that are called again and again, for as long as the server runs."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

import gevent
from flask import Flask, current_app

from game.rules import Refusal

log = logging.getLogger(__name__)

T = TypeVar("T")

_STALLED_AFTER_SECONDS = 15


@dataclass
class _Loop:
    seconds: float
    work: Callable[[], None]
    succeeded_at: float | None = None  # None until the loop starts


def every(app: Flask, seconds: float, work: Callable[[], None]) -> None:
    app.extensions.setdefault("loops", []).append(_Loop(seconds, work))


def start_all() -> list["gevent.Greenlet[..., None]"]:
    return [spawn(_run, loop) for loop in current_app.extensions["loops"]]


def stop_all(running: list["gevent.Greenlet[..., None]"]) -> None:
    """Again and again: a query that is cut short can fail instead, and a loop outlives failures."""
    while not all(each.dead for each in running):
        gevent.killall(running, block=False)
        gevent.joinall(running, timeout=0.1)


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
        gevent.sleep(seconds / len(starts))
        yield items[start : start + at_a_time]


def _run(loop: _Loop) -> None:
    loop.succeeded_at = time.monotonic()
    while True:
        pause = max(loop.seconds, 1)
        with _logging_failure(loop.work):
            loop.work()
            loop.succeeded_at, pause = time.monotonic(), loop.seconds
        gevent.sleep(pause)


@contextmanager
def _logging_failure(work: Callable[..., None]) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        log.warning("%s was refused: %s", work.__name__, refusal.code)
    except Exception:
        log.exception("%s failed", work.__name__)
