"""Creating users, and checking their passwords."""

from dataclasses import dataclass
from typing import NamedTuple

import sqlalchemy as sa

from game.names import could_mean
from game.rules import Refusal
from kyquan.accounts import names, passwords
from kyquan.accounts.tables import switched_off, users
from kyquan.db import database
from kyquan.feature import publish
from kyquan.web import rate_limits

_MOST_CHOICES = 10


@dataclass(frozen=True)
class User:
    id: int
    name: str
    is_guest: bool
    is_deleted: bool = False
    class_id: str | None = None  # of a pupil

    @property
    def lock(self) -> str:
        """For a transaction that reads and then changes what is theirs."""
        return f"user {self.id}"

    @property
    def is_marked_as_guest(self) -> bool:
        """A guest can take any name, but a pupil's comes from the teacher."""
        return self.is_guest and not self.class_id


class PupilRegistering(NamedTuple):
    """A signal. Its subscriber takes them out of their class, or refuses."""

    pupil: User
    connection: sa.Connection


USER_COLUMNS = (
    users.c.id,
    users.c.name,
    users.c.login_key.is_(None),
    users.c.is_deleted,
    users.c.class_id,
)
IS_MARKED_AS_GUEST = users.c.login_key.is_(None) & users.c.class_id.is_(None)


def find(user_id: int) -> User | None:
    with database.read() as connection:
        row = connection.execute(sa.select(*USER_COLUMNS).where(users.c.id == user_id)).first()
    return User(*row) if row else None


def accounts_called(typed: str) -> list[User]:
    """The one with just that name, or else all that it could mean without its accents."""
    found, key = _accounts_like(typed), names.login_key(typed)
    return [each for each in found if names.login_key(each.name) == key] or found


def _accounts_like(typed: str) -> list[User]:
    query = sa.select(*USER_COLUMNS).where(users.c.plain_key == names.plain_key(typed))
    with database.read() as connection:
        alike = [User(*row) for row in connection.execute(query.order_by(users.c.id))]
    return [
        each for each in alike if could_mean(names.login_key(typed), names.login_key(each.name))
    ]


def name_guest(name: str, current: User | None) -> User:
    """A new guest, or the current one under a new name."""
    name = names.checked(name)
    with database.write() as connection:
        return User(_save(connection, current, {"name": name}), name, is_guest=True)


def is_registration_open() -> bool:
    with database.read() as connection:
        return not connection.scalar(sa.select(switched_off).filter_by(name="registration"))


def refuse_unavailable(connection: sa.Connection, name: str, own_id: int = 0) -> None:
    """For an account. The caller holds the locks of the name's keys."""
    keys, others = names.account_keys(name), sa.select(users.c.id).where(users.c.id != own_id)
    for column, code in (("login_key", "name-taken"), ("look", "name-too-similar")):
        if connection.scalar(others.where(users.c[column] == keys[column])):
            raise Refusal(code)
    if names.mixes_alphabets(name):
        raise Refusal("name-mixes-alphabets")


def register(name: str, password: str, current: User | None) -> User:
    """A new account. A guest becomes that account, and so keeps their games."""
    if not is_registration_open():
        raise Refusal("registration-closed")
    keys = names.account_keys(name := names.checked(name))
    values = keys | {"name": name, "password_hash": passwords.new_hash(password)}
    with database.write(f"name {keys['login_key']}", f"name {keys['look']}") as connection:
        refuse_unavailable(connection, name)
        if current and current.class_id:
            publish(PupilRegistering(current, connection))
        return User(_save(connection, current, values), name, is_guest=False)


def authenticate(
    name: str, password: str, address: str | None, *, may_ask: bool = True
) -> User | None:
    # The strict count is by name too, since a whole class may share one address.
    rate_limits.spend("password-by-address", address)
    rate_limits.spend("password", address, names.plain_key(name))
    if len(found := accounts_called(name)) == 1:
        with database.read() as connection:
            row = connection.execute(users.select().filter_by(id=found[0].id)).one()
        if passwords.matches(row.password_hash, password):
            if row.is_banned:
                raise Refusal("banned")
            return found[0]
    # Someone may have registered the very spelling that another types for short.
    is_plain = names.plain_key(name) == names.login_key(name)
    if may_ask and len(meant := _accounts_like(name) if is_plain else found) > 1:
        choices = [each.name for each in meant[:_MOST_CHOICES]]
        raise Refusal("which-name", names=", ".join(choices), choices=choices)
    return None


def set_password(user: User, password: str) -> None:
    password_hash = passwords.new_hash(password)
    with database.write() as connection:
        connection.execute(users.update().filter_by(id=user.id), {"password_hash": password_hash})


def _save(connection: sa.Connection, current: User | None, values: dict[str, str]) -> int:
    values = values | {"search_key": names.plain_key(values["name"])}
    if current and current.is_guest:
        still_a_guest = users.update().filter_by(id=current.id, login_key=None, class_id=None)
        if connection.execute(still_a_guest, values).rowcount:
            return current.id
    return int(connection.execute(users.insert().returning(users.c.id), values).scalar_one())
