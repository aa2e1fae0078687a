"""Who has a page of the site open, on any server.

Nobody is told of an arrival. Pages ask for a list of bounded length, so the cost of each person
does not depend on how many others there are.
"""

import time
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice

import msgspec

from kyquan.accounts import connections
from kyquan.realtime import redis_client, swapping
from kyquan.services import services

GRACE_SECONDS = 6  # longer than it takes to go from one page to the next


class Attendance:
    def __init__(self) -> None:
        self._seen_at: dict[int, float] = {}  # by user, in the order of their arrival

    def __contains__(self, user_id: int) -> bool:
        return user_id in self._seen_at

    def newest(self, most: int) -> list[int]:
        return list(islice(reversed(self._seen_at), most))

    def note(self, user_ids: Iterable[int], now: float) -> None:
        self._seen_at.update(dict.fromkeys(user_ids, now))

    def forget_absent(self, now: float) -> None:
        self._seen_at = {key: at for key, at in self._seen_at.items() if now - at < GRACE_SECONDS}


def take() -> None:
    own, attendance = connections.people(), services().attendance
    attendance.note(own, time.monotonic())
    if services().redis:
        with suppress(redis_client.failure()):  # each server then lists its own people
            for listed in swapping.swap("people", msgspec.msgpack.encode(own)):
                attendance.note(msgspec.msgpack.decode(listed, type=list[int]), time.monotonic())
    attendance.forget_absent(time.monotonic())
