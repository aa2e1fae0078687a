"""Who teaches and who attends which class."""

from dataclasses import dataclass

import sqlalchemy as sa

from game.rules import Refusal
from kyquan.accounts.tables import users
from kyquan.accounts.users import USER_COLUMNS, User
from kyquan.classes.tables import class_teachers, classes
from kyquan.db import database
from kyquan.realtime import channels
from kyquan.web.codes import is_code
from kyquan.web.wire import Wire

_COLUMNS = classes.c["id", "name", "has_chat", "meets_outsiders", "is_archived"]


@dataclass(frozen=True)
class Class:
    id: str
    name: str
    has_chat: bool
    meets_outsiders: bool
    is_archived: bool

    @property
    def lock(self) -> str:
        return f"class {self.id}"


def find(class_id: str | None) -> Class | None:
    if not (class_id and is_code(class_id)):
        return None
    with database.read() as connection:
        row = connection.execute(sa.select(*_COLUMNS).filter_by(id=class_id)).first()
    return Class(*row) if row else None


def require_teacher(class_id: str, user: User, *, to_change: bool = False) -> Class:
    """The class, if this is one of its teachers. An outsider does not learn that it exists."""
    found = require_member(class_id, user)
    if user.class_id:
        raise Refusal("not-teacher")
    if to_change and found.is_archived:
        raise Refusal("class-archived")
    return found


def require_member(class_id: str, user: User) -> Class:
    """The class, if this is one of its teachers or pupils."""
    found = find(class_id)
    if not (found and (user.class_id == found.id or teaches(user.id, found.id))):
        raise Refusal("class-not-found")
    return found


def teaches(user_id: int, class_id: str) -> bool:
    with database.read() as connection:
        query = ids_taught_by(user_id).where(class_teachers.c.class_id == class_id)
        return connection.scalar(query) is not None


def taught_by(user_id: int) -> list[Class]:
    """The newest first, and the archived last."""
    query = sa.select(*_COLUMNS).where(classes.c.id.in_(ids_taught_by(user_id)))
    query = query.order_by(classes.c.is_archived, classes.c.created_at.desc(), classes.c.id)
    with database.read() as connection:
        return [Class(*row) for row in connection.execute(query)]


def pupils_of(class_id: str) -> list[User]:
    """In the order in which they were listed."""
    return _users(users.c.class_id == class_id)


def teachers_of(class_id: str) -> list[User]:
    return _users(users.c.id.in_(sa.select(class_teachers.c.user_id).filter_by(class_id=class_id)))


def circle_of(user_id: int) -> list[int]:
    """The ids of the pupils and the teachers of someone's classes."""
    own = ids_of(user_id)
    pupils = sa.select(users.c.id).where(users.c.class_id.in_(own))
    others = class_teachers.alias()
    teachers = sa.select(others.c.user_id).where(others.c.class_id.in_(own))
    with database.read() as connection:
        return list(connection.scalars(sa.union_all(teachers, pupils)))


def ids_taught_by(user_id: int) -> sa.Select[str]:
    return sa.select(class_teachers.c.class_id).where(class_teachers.c.user_id == user_id)


def ids_of(user_id: int) -> sa.CompoundSelect[str]:
    """A subquery: the classes that someone teaches, or the one that they attend."""
    own = users.alias()
    attended = sa.select(own.c.class_id).where(own.c.id == user_id, own.c.class_id.is_not(None))
    return sa.union_all(ids_taught_by(user_id), attended)


def _users(which: sa.ColumnElement[bool]) -> list[User]:
    with database.read() as connection:
        rows = connection.execute(sa.select(*USER_COLUMNS).where(which).order_by(users.c.id))
        return [User(*row) for row in rows]


def tell_pupils(class_id: str, event: str, news: Wire) -> None:
    channels.tell([channels.room_of(each.id) for each in pupils_of(class_id)], event, news)
