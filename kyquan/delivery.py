"""Hands a message to a room's sockets: a crowd a few at a time, whenever no move is waiting."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from queue import Full
from typing import Any

import gevent
from gevent.queue import Queue
from socketio import Manager, RedisManager

from kyquan import redis_client

SERVED_FIRST = "served-first"  # a room, for the sockets of people who are playing

_AT_A_TIME = 10
_MOST_SECONDS_APART = 0.04  # even on a server that is never idle
_MOST_UNPUBLISHED = 2000


class _QuickToLeave(Manager):  # type: ignore[misc]
    """The library looks through every room for a socket that leaves, at the cost of a move."""

    def __init__(self) -> None:
        super().__init__()
        self._joined: dict[str, set[str | None]] = {}

    def basic_enter_room(
        self, sid: str, namespace: str, room: str | None, eio_sid: str | None = None
    ) -> None:
        super().basic_enter_room(sid, namespace, room, eio_sid)
        self._joined.setdefault(sid, set()).add(room)

    def basic_disconnect(self, sid: str, namespace: str, **options: object) -> None:
        for room in self._joined.pop(sid, ()):
            self.basic_leave_room(sid, namespace, room)
        rooms: dict[str, Any] = self.rooms
        self.rooms: dict[str, Any] = {namespace: {}}  # so that it does only the rest of its work
        try:
            super().basic_disconnect(sid, namespace, **options)
        finally:
            self.rooms = rooms


class _Paced(_QuickToLeave):
    def __init__(self) -> None:
        super().__init__()
        self._batches: Queue[tuple[float, Callable[[], None]]] = Queue()
        gevent.spawn(self._send_when_idle)

    def emit(
        self, event: str, data: object, namespace: str, room: object = None, **options: Any
    ) -> None:
        members = [sid for sid, _ in self.get_participants(namespace, room)]
        if len(members) <= _AT_A_TIME:
            super().emit(event, data, namespace, room, **options)
            return
        first = self.rooms[namespace].get(SERVED_FIRST, ())
        members.sort(key=lambda sid: sid not in first)
        super().emit(event, data, namespace, members[:_AT_A_TIME], **options)
        due = time.monotonic()
        for start in range(_AT_A_TIME, len(members), _AT_A_TIME):
            batch, due = members[start : start + _AT_A_TIME], due + _MOST_SECONDS_APART
            self._batches.put((due, partial(super().emit, event, data, namespace, batch)))

    def _send_when_idle(self) -> None:
        for due, send in self._batches:
            with suppress(gevent.Timeout), gevent.Timeout(max(due - time.monotonic(), 0.001)):
                gevent.idle()
            send()


class _PacedWithRedis(RedisManager, _Paced):  # type: ignore[misc]
    """Each server paces its own sockets. Publishing is queued, so a slow Redis delays no move."""

    def __init__(self, url: str) -> None:
        RedisManager.__init__(self, url, "kyquan", redis_options=redis_client.OPTIONS)
        self._outbox: Queue[object] = Queue(_MOST_UNPUBLISHED)
        gevent.spawn(self._publish_in_order)

    def _publish(self, data: object) -> None:
        with suppress(Full):  # a pulse tells each room what it has missed
            self._outbox.put_nowait(data)

    def _publish_in_order(self) -> None:
        for data in self._outbox:
            super()._publish(data)


def manager(redis_url: str | None) -> Manager:
    return _PacedWithRedis(redis_url) if redis_url else _Paced()
