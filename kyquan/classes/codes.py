"""The secrets on a card or a door: a long key for the QR code, and a short code to type."""

import re
from collections.abc import Callable
from typing import TypeVar

import sqlalchemy as sa
from flask import request, session

from game.rules import Refusal
from kyquan.web import rate_limits
from kyquan.web.codes import random_code, typed_code

T = TypeVar("T")

_KEY_LENGTH, _CODE_LENGTH = 20, 9  # 99 bits, and 44


def new_key() -> str:
    return random_code(_KEY_LENGTH)


def new_pair() -> dict[str, str]:
    return {"key": new_key(), "code": random_code(_CODE_LENGTH)}


def spaced(code: str) -> str:
    return "-".join(re.findall("...", code))


def matching(table: sa.Table, secret: str) -> sa.ColumnElement[bool]:
    return (table.c.key == secret) | (table.c.code == secret)


def look_up(typed: str, find: Callable[[str], T | None]) -> T:
    """What a key, a code or a whole link opens.

    Only wrong tries count, and a browser that has used up its own stops counting against its
    address. A right key always works, as it is too long to guess: nobody can lock out a QR code.
    """
    secret = typed_code(typed)
    if len(secret) != _KEY_LENGTH:
        _count_wrong_tries(0)
    if (found := find(secret)) is None:
        _count_wrong_tries(1)
        raise Refusal("unknown-code")
    return found


def _count_wrong_tries(tries: int) -> None:
    rate_limits.spend("wrong-code", session.setdefault("browser", new_key()), cost=tries)
    rate_limits.spend("wrong-code-by-address", request.remote_addr, cost=tries)
