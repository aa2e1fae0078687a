"""How often one caller may do a thing."""

import limits
from flask import Flask, current_app
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter

from game.rules import Refusal
from kyquan.settings import current_settings

_RATES = {
    "analysis": limits.parse("300 per minute"),
    "chat": limits.parse("6 per 10 seconds"),
    "hint": limits.parse("20 per minute"),
    "review": limits.parse("30 per hour"),
    "password": limits.parse("10 per minute"),
}


def init_app(app: Flask) -> None:
    app.extensions["limiter"] = MovingWindowRateLimiter(MemoryStorage())


def spend(action: str, *caller: object) -> None:
    """Count one use, or refuse it."""
    limiter: MovingWindowRateLimiter = current_app.extensions["limiter"]
    is_limited = current_settings().has_rate_limits
    if is_limited and not limiter.hit(_RATES[action], action, *map(str, caller)):
        raise Refusal("too-often")
