"""How often one caller may do a thing, and how much they may hold at once."""

import hashlib
from contextlib import suppress

import limits
from flask import Flask, current_app
from limits.errors import StorageError
from limits.storage import MemoryStorage, storage_from_string
from limits.strategies import FixedWindowRateLimiter

from game.rules import Refusal
from kyquan import redis_client
from kyquan.settings import current_settings

# Those that count by address leave room for a whole school behind one.
_RATES = {
    "analysis": limits.parse("300 per minute"),
    "chat": limits.parse("6 per 10 seconds"),
    "hint": limits.parse("20 per minute"),
    "new-user-by-address": limits.parse("1000 per 10 minutes"),
    "new-game": limits.parse("300 per 10 minutes"),
    "password": limits.parse("10 per minute"),
    "password-by-address": limits.parse("600 per minute"),
    "review": limits.parse("30 per hour"),
    "second-try": limits.parse("300 per minute"),
}


def init_app(app: Flask) -> None:
    storages = [MemoryStorage()]
    if url := app.config["SETTINGS"].redis_url:
        shared = storage_from_string(url, wrap_exceptions=True, **redis_client.OPTIONS)
        storages.insert(0, shared)  # type: ignore[arg-type]
    app.extensions["limiters"] = [FixedWindowRateLimiter(storage) for storage in storages]


def spend(action: str, *caller: object) -> None:
    """Count one use, or refuse it. While Redis is away, each server counts for itself."""
    if not current_settings().has_rate_limits:
        return
    key = hashlib.sha256(ascii(caller).encode()).hexdigest()  # a name may be of any length
    for limiter in current_app.extensions["limiters"]:
        with suppress(StorageError):
            if limiter.hit(_RATES[action], action, key):
                return
            raise Refusal("too-often")


def is_full(count: int, most: int) -> bool:
    """Whether a quota has no room for one more."""
    return count >= most and current_settings().has_rate_limits
