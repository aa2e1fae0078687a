"""Redis, where several servers keep what none of them needs to survive."""

from importlib import import_module
from typing import Any

from flask import Flask, current_app

from kyquan.settings import StartupError

# A Redis that hangs must not hold up a move for long.
OPTIONS = {"socket_connect_timeout": 1, "socket_timeout": 1}


def init_app(app: Flask) -> None:
    if url := app.config["SETTINGS"].redis_url:
        redis = import_module("redis")  # an extra
        client = app.extensions["redis"] = redis.Redis.from_url(url, **OPTIONS)
        try:
            client.ping()
        except redis.RedisError as error:
            raise StartupError(f"Cannot reach Redis ({error}). Check KYQUAN_REDIS_URL.") from error


def client() -> Any:
    return current_app.extensions["redis"]


def failure() -> type[Exception]:
    """What the client raises while Redis is away."""
    error: type[Exception] = import_module("redis").RedisError
    return error
