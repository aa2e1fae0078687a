"""Who may run the site. Ask `caller_is_host()`, or `is_host()` in a template.

A host is an account that has been made one, or a browser that has opened a one-time link. Only
someone who can write to the database can make such a link. The caller's address counts for nothing.
"""

import hashlib
import secrets
import time

import sqlalchemy as sa
from flask import session

from game.rules import Refusal
from kyquan.accounts import sessions
from kyquan.accounts.signals import PersonDeleted
from kyquan.db import database

LINK_SECONDS, PASS_SECONDS = 15 * 60, 12 * 3600
_PASS = "host"  # noqa: S105 (its name in the cookie)

hosts = sa.Table(
    "hosts",
    database.metadata,
    sa.Column("user_id", sa.ForeignKey("users.id"), primary_key=True),
)

# The secrets of links that have not been opened, and the passes of browsers that have opened one.
host_keys = sa.Table(
    "host_keys",
    database.metadata,
    sa.Column("digest", sa.Text, primary_key=True),
    sa.Column("kind", sa.Text, nullable=False),  # link or pass
    sa.Column("expires_at", sa.BigInteger, nullable=False),  # in seconds
)


def caller_is_host() -> bool:
    return has_pass() or is_host_account(sessions.viewer())


def require_host() -> None:
    if not caller_is_host():
        raise Refusal("not-host")


def is_host_account(user_id: int | None) -> bool:
    if user_id is None:
        return False
    with database.read() as connection:
        return bool(connection.scalar(sa.select(hosts).filter_by(user_id=user_id)))


def has_pass() -> bool:
    if _PASS not in session:
        return False
    with database.read() as connection:
        return bool(connection.scalar(sa.select(host_keys).where(_valid("pass", session[_PASS]))))


def new_link_secret(connection: sa.Connection) -> str:
    return _new_key(connection, "link", LINK_SECONDS)


def enter(secret: str) -> None:
    """Exchange a link's secret for a pass, once."""
    with database.write() as connection:
        if not connection.execute(host_keys.delete().where(_valid("link", secret))).rowcount:
            raise Refusal("host-link-used")
        give_pass(connection)


def give_pass(connection: sa.Connection) -> None:
    session[_PASS] = _new_key(connection, "pass", PASS_SECONDS)


def give_up_pass() -> None:
    if _PASS in session:
        with database.write() as connection:
            connection.execute(host_keys.delete().filter_by(digest=_digest(session[_PASS])))
        del session[_PASS]


def forget(deleted: PersonDeleted) -> None:
    deleted.connection.execute(hosts.delete().filter_by(user_id=deleted.user.id))


def _new_key(connection: sa.Connection, kind: str, seconds: int) -> str:
    secret, now = secrets.token_urlsafe(24), int(time.time())
    connection.execute(host_keys.delete().where(host_keys.c.expires_at <= now))
    row = {"digest": _digest(secret), "kind": kind, "expires_at": now + seconds}
    connection.execute(host_keys.insert(), row)
    return secret


def _valid(kind: str, secret: str) -> sa.ColumnElement[bool]:
    is_that = (host_keys.c.digest == _digest(secret)) & (host_keys.c.kind == kind)
    return is_that & (host_keys.c.expires_at > int(time.time()))


def _digest(secret: str) -> str:
    return hashlib.sha256(ascii(secret).encode()).hexdigest()
