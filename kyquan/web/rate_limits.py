"""How often one caller may do a thing, and how much they may hold at once."""

import hashlib
from contextlib import suppress

import limits
from limits.errors import StorageError
from limits.storage import MemoryStorage, storage_from_string
from limits.strategies import FixedWindowRateLimiter, RateLimiter

from game.rules import Refusal
from kyquan.realtime import redis_client
from kyquan.services import services
from kyquan.work.pool import in_server

# Those that count by address leave room for a whole school behind one.
_RATES = {
    "analysis": limits.parse("300 per minute"),
    "challenge": limits.parse("40 per 10 minutes"),
    "challenge-one-person": limits.parse("10 per 10 minutes"),
    "chat": limits.parse("6 per 10 seconds"),
    "class-answer": limits.parse("60 per minute"),
    "class-board": limits.parse("1200 per minute"),
    "class-round": limits.parse("60 per 10 minutes"),
    "course-move": limits.parse("120 per minute"),
    "course-move-by-address": limits.parse("1200 per minute"),
    "device-link": limits.parse("20 per 10 minutes"),
    "enter-by-card": limits.parse("120 per 10 minutes"),
    "enter-by-name": limits.parse("30 per 10 minutes"),
    "hint": limits.parse("20 per minute"),
    "new-user-by-address": limits.parse("1000 per 10 minutes"),
    "new-game": limits.parse("300 per 10 minutes"),
    "new-pupil": limits.parse("5000 per day"),
    "paired-game": limits.parse("1000 per 10 minutes"),
    "password": limits.parse("10 per minute"),
    "password-by-address": limits.parse("600 per minute"),
    "relation": limits.parse("120 per minute"),
    "results-by-opening": limits.parse("120 per minute"),
    "review": limits.parse("30 per hour"),
    "search": limits.parse("300 per minute"),
    "second-try": limits.parse("300 per minute"),
    "wrong-code": limits.parse("10 per minute"),
    "wrong-code-by-address": limits.parse("100 per minute"),
    # In bytes. Otherwise a new name would bring a new quota.
    "stored-by-address": limits.parse("1000000000 per day"),
    "stored-by-guests": limits.parse("100000000 per day"),
}


def limiters(redis_url: str | None) -> list[RateLimiter]:
    shared = (
        [storage_from_string(redis_url, wrap_exceptions=True, **redis_client.OPTIONS)]
        if redis_url
        else []
    )
    return [FixedWindowRateLimiter(storage) for storage in (*shared, MemoryStorage())]


@in_server
def spend(action: str, *caller: object, cost: int = 1) -> None:
    """Count one use, or refuse it. While Redis is away, each server counts for itself."""
    if not services().settings.has_rate_limits:
        return
    key = hashlib.sha256(ascii(caller).encode()).hexdigest()  # a name may be of any length
    for limiter in services().limiters:
        with suppress(StorageError):
            if limiter.hit(_RATES[action], action, key, cost=cost):
                return
            raise Refusal("too-often")


def start_afresh() -> None:
    """After the clock is set back, no count would lapse until it had caught up."""
    services().limiters[-1].storage.reset()


def is_full(count: int, most: int) -> bool:
    """Whether a quota has no room for one more."""
    return count >= most and services().settings.has_rate_limits
