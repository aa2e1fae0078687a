"""A personal code that signs another device in. Only its digest is stored."""

import hashlib

import sqlalchemy as sa

from game.rules import Refusal
from kyquan.accounts.signals import GuestLoggedIn
from kyquan.accounts.tables import device_links, users
from kyquan.accounts.users import USER_COLUMNS, User
from kyquan.db import database
from kyquan.web import rate_limits
from kyquan.web.codes import random_code, typed_code

_GROUPS, _GROUP_LENGTH = 5, 4  # 99 bits


def new_code(user: User) -> str:
    """It takes the place of the one before."""
    rate_limits.spend("device-link", user.id)
    code = "-".join(random_code(_GROUP_LENGTH) for _ in range(_GROUPS))
    with database.write(user.lock) as connection:
        remove(connection, user)
        connection.execute(device_links.insert(), {"user_id": user.id, "digest": _digest(code)})
    return code


def exists(user: User) -> bool:
    with database.read() as connection:
        return bool(connection.scalar(sa.select(device_links.c.user_id).filter_by(user_id=user.id)))


def owner(typed: str, address: str | None) -> User:
    """`typed` is the code, or the whole link, whatever address that was made at."""
    rate_limits.spend("password-by-address", address)
    query = sa.select(*USER_COLUMNS).join_from(device_links, users)
    query = query.where(device_links.c.digest == _digest(typed), ~users.c.is_banned)
    with database.read() as connection:
        if (row := connection.execute(query).first()) is None:
            raise Refusal("unknown-link")
    return User(*row)


def remove(connection: sa.Connection, user: User) -> None:
    connection.execute(device_links.delete().filter_by(user_id=user.id))


def end_with_guest(login: GuestLoggedIn) -> None:
    """The guest's games have gone to the account, which their link must not open."""
    with database.write() as connection:
        remove(connection, login.guest)


def _digest(typed: str) -> str:
    code = typed_code(typed)
    return hashlib.sha256(code.encode()).hexdigest()
