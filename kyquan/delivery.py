"""Hands a message to a room's sockets: a crowd a few at a time, so that no game waits for it."""

from typing import Any

import gevent
from socketio import Manager, RedisManager

from kyquan import shared_memory

SERVED_FIRST = "served-first"  # a room, for the sockets of people who are playing

_AT_A_TIME, _PAUSE_SECONDS = 10, 0.01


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
    """Each server paces its own sockets."""


def manager(redis_url: str | None) -> Manager:
    if redis_url:
        return _PacedWithRedis(redis_url, "kyquan", redis_options=shared_memory.OPTIONS)
    return _Paced()
