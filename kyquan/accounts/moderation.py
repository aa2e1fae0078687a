"""What a host can do to an account. People can delete their own."""

import sqlalchemy as sa

from game.rules import Refusal
from kyquan.accounts import device_links, names
from kyquan.accounts.hosts import hosts
from kyquan.accounts.signals import PersonBanned, PersonDeleted, PersonLeaving
from kyquan.accounts.tables import sessions, switched_off, users
from kyquan.accounts.users import User, refuse_unavailable, set_password
from kyquan.db import database
from kyquan.feature import publish

NO_NAME = "?"  # as PGN writes an unknown player


def sign_out_everywhere(user: User) -> None:
    with database.write() as connection:
        connection.execute(sessions.delete().filter_by(user_id=user.id))
        device_links.remove(connection, user)


def reset_password(user: User, password: str) -> None:
    with database.read() as connection:
        _require_password(connection, user)
    set_password(user, password)
    sign_out_everywhere(user)


def _require_password(connection: sa.Connection, user: User) -> None:
    """Guests and pupils have none, and whoever holds their link or card can be them."""
    if not connection.scalar(sa.select(users.c.password_hash).filter_by(id=user.id)):
        raise Refusal("needs-password")


def rename(user: User, name: str) -> None:
    """An account logs in by its new name, so that follows the rules of registering."""
    keys = names.account_keys(name := names.checked(name))
    values = {"name": name, "search_key": names.plain_key(name)}
    with database.write(
        user.lock, f"name {keys['login_key']}", f"name {keys['look']}"
    ) as connection:
        if connection.scalar(sa.select(users.c.login_key).filter_by(id=user.id)):
            refuse_unavailable(connection, name, user.id)
            values |= keys
        connection.execute(users.update().filter_by(id=user.id, is_deleted=False), values)


def set_host(user: User, *, is_host: bool) -> None:
    with database.write(user.lock) as connection:
        connection.execute(hosts.delete().filter_by(user_id=user.id))
        if is_host:
            _require_password(connection, user)
            if connection.scalar(sa.select(users.c.is_banned).filter_by(id=user.id)):
                raise Refusal("host-is-banned")
            connection.execute(hosts.insert(), {"user_id": user.id})


def set_banned(user: User, *, is_banned: bool) -> None:
    with database.write(user.lock) as connection:
        connection.execute(users.update().filter_by(id=user.id), {"is_banned": is_banned})
        if is_banned:
            connection.execute(hosts.delete().filter_by(user_id=user.id))
            connection.execute(sessions.delete().filter_by(user_id=user.id))
    if is_banned:
        publish(PersonBanned(user))


def delete(user: User) -> None:
    """Remove all that is theirs. A nameless row stays, so that opponents keep their games."""
    nobody = dict.fromkeys(["password_hash", "search_key", *names.account_keys(NO_NAME)]) | {
        "name": NO_NAME,
        "is_deleted": True,
    }
    sign_out_everywhere(user)
    publish(PersonLeaving(user))
    with database.write(user.lock) as connection:
        connection.execute(users.update().filter_by(id=user.id), nobody)
        connection.execute(sessions.delete().filter_by(user_id=user.id))
        publish(PersonDeleted(user, connection))


def set_registration(*, is_open: bool) -> None:
    with database.write("registration") as connection:
        connection.execute(sa.delete(switched_off).filter_by(name="registration"))
        if not is_open:
            connection.execute(switched_off.insert(), {"name": "registration"})
