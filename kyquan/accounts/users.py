"""Creating users, and checking their passwords."""

import unicodedata
from dataclasses import dataclass

import sqlalchemy as sa

from game.rules import Refusal
from kyquan import database, rate_limits
from kyquan.accounts import passwords
from kyquan.accounts.tables import switched_off, users
from kyquan.payloads import one_line

MAX_NAME_LENGTH = 40


@dataclass(frozen=True)
class User:
    id: int
    name: str
    is_guest: bool


USER_COLUMNS = (users.c.id, users.c.name, users.c.login_key.is_(None))


def find(user_id: int) -> User | None:
    with database.read() as connection:
        row = connection.execute(sa.select(*USER_COLUMNS).where(users.c.id == user_id)).first()
    return User(*row) if row else None


def find_account(name: str) -> User | None:
    query = sa.select(*USER_COLUMNS).where(users.c.login_key == _login_key(name))
    with database.read() as connection:
        row = connection.execute(query).first()
    return User(*row) if row else None


def name_guest(name: str, current: User | None) -> User:
    """A new guest, or the current one under a new name."""
    name = _checked_name(name)
    return User(_save(current, name=name), name, is_guest=True)


def register(name: str, password: str, current: User | None) -> User:
    """A new account. A guest becomes that account, and so keeps their games."""
    with database.read() as connection:
        if connection.scalar(sa.select(switched_off).filter_by(name="registration")):
            raise Refusal("registration-closed")
    name = _checked_name(name)
    password_hash = passwords.new_hash(password)
    try:
        user_id = _save(current, name=name, login_key=_login_key(name), password_hash=password_hash)
    except sa.exc.IntegrityError as error:
        raise Refusal("name-taken") from error
    return User(user_id, name, is_guest=False)


def authenticate(name: str, password: str, address: str | None) -> User | None:
    # The strict count is by name too, since a whole class may share one address.
    rate_limits.spend("password-by-address", address)
    rate_limits.spend("password", address, _login_key(name))
    query = sa.select(users).where(users.c.login_key == _login_key(name))
    with database.read() as connection:
        row = connection.execute(query).first()
    if row is None or not passwords.matches(row.password_hash, password):
        return None
    if row.is_banned:
        raise Refusal("banned")
    return User(row.id, row.name, is_guest=False)


def set_password(user: User, password: str) -> None:
    password_hash = passwords.new_hash(password)
    with database.write() as connection:
        connection.execute(users.update().filter_by(id=user.id), {"password_hash": password_hash})


def _save(current: User | None, **values: str) -> int:
    with database.write() as connection:
        if current and current.is_guest:
            still_a_guest = users.update().filter_by(id=current.id, login_key=None)
            if connection.execute(still_a_guest, values).rowcount:
                return current.id
        return int(connection.execute(users.insert().returning(users.c.id), values).scalar_one())


def _checked_name(name: str) -> str:
    name = one_line(name)
    if not 1 <= len(name) <= MAX_NAME_LENGTH:
        raise Refusal("name-length", most=MAX_NAME_LENGTH)
    return name


def _login_key(name: str) -> str:
    return unicodedata.normalize("NFKC", one_line(name)).casefold()
