"""What one server remembers for its host."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from gevent.event import Event
from gevent.lock import Semaphore

from kyquan.host.views import LoggedError


@dataclass
class HostState:
    # The launcher sets these two.
    port: int | None = None
    stop: Callable[[], None] | None = None
    # When each device was last seen, by the address that it asked for and its own.
    arrivals: dict[tuple[str, str], int] = field(default_factory=dict)
    errors: dict[str, LoggedError] = field(default_factory=dict)  # by text, the newest last
    backing_up: Semaphore = field(default_factory=Semaphore)  # or restoring: one at a time
    daily_backup: Any = None  # the greenlet that is making it
    next_look: float | None = None  # for whether it is due, on the monotonic clock
    has_backup_failed: bool = False
    restored: Event | None = None  # while a restore runs, requests wait for this
