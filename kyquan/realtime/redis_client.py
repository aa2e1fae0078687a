"""Redis, where several servers keep what none of them needs to survive."""

from importlib import import_module
from typing import Any

from kyquan.settings import StartupError

# A Redis that hangs must not hold up a move for long.
OPTIONS = {"socket_connect_timeout": 1, "socket_timeout": 1}


def connect(url: str | None) -> Any:
    if url is None:
        return None
    client = import_module("redis").Redis.from_url(url, **OPTIONS)  # an extra
    try:
        client.ping()
    except failure() as error:
        raise StartupError(f"Cannot reach Redis ({error}). Check KYQUAN_REDIS_URL.") from error
    return client


def failure() -> type[Exception]:
    """What the client raises while Redis is away."""
    error: type[Exception] = import_module("redis").RedisError
    return error
