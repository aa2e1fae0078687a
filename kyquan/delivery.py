"""Hands a message to a room's sockets: a crowd a few at a time, so that no game waits for it."""

from contextlib import suppress
from queue import Full
from typing import Any

import gevent
from gevent.queue import Queue
from socketio import Manager, RedisManager

from kyquan import redis_client

SERVED_FIRST = "served-first"  # a room, for the sockets of people who are playing

_AT_A_TIME, _PAUSE_SECONDS = 10, 0.01
_MOST_UNPUBLISHED = 2000


class _Paced(Manager):  # type: ignore[misc]
    def emit(
        self, event: str, data: object, namespace: str, room: object = None, **options: Any
    ) -> None:
        members = [sid for sid, _ in self.get_participants(namespace, room)]
        if len(members) <= _AT_A_TIME:
            super().emit(event, data, namespace, room, **options)
            return
        first = self.rooms[namespace].get(SERVED_FIRST, ())
        members.sort(key=lambda sid: sid not in first)
        for turn, start in enumerate(range(0, len(members), _AT_A_TIME)):
            batch = members[start : start + _AT_A_TIME]
            gevent.spawn_later(turn * _PAUSE_SECONDS, super().emit, event, data, namespace, batch)


class _PacedWithRedis(RedisManager, _Paced):  # type: ignore[misc]
    """Each server paces its own sockets. Publishing is queued, so a slow Redis delays no move."""

    def __init__(self, url: str) -> None:
        super().__init__(url, "kyquan", redis_options=redis_client.OPTIONS)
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
