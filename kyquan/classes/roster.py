"""Making a class, and changing who is in it."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

import sqlalchemy as sa

from game.rules import Refusal
from kyquan.accounts import connections, names
from kyquan.accounts.tables import sessions, users
from kyquan.accounts.users import USER_COLUMNS, User, accounts_called
from kyquan.classes import codes, membership
from kyquan.classes.membership import Class
from kyquan.classes.signals import PupilMoved, TeacherRemoved, TeachersChanged
from kyquan.classes.tables import class_arrivals, class_doors, class_teachers, classes, pupils
from kyquan.db import database
from kyquan.feature import publish
from kyquan.web import rate_limits
from kyquan.web.codes import random_code
from kyquan.web.payloads import one_line
from kyquan.web.refusals import explain

MOST_CLASSES, MOST_PUPILS, MOST_TEACHERS, MAX_TITLE_LENGTH = 200, 200, 10, 60


def create(teacher: User, title: str, listed: list[str], now: int) -> str:
    if teacher.is_guest:
        raise Refusal("teacher-needs-account")
    class_id, title, listed = random_code(8), checked_title(title), _names(listed)
    switches = dict.fromkeys(["has_chat", "meets_outsiders", "is_archived"], False)
    database.require_room()
    rate_limits.spend("new-pupil", teacher.id, cost=len(listed))
    with database.write(teacher.lock) as connection:
        row = {"id": class_id, "name": title, "created_at": now}
        connection.execute(classes.insert(), row | switches)
        _appoint(connection, class_id, teacher)
        _enrol(connection, class_id, listed, "")
    return class_id


@contextmanager
def changing(*groups: Class) -> Iterator[sa.Connection]:
    """A transaction in which these classes are still there, and not archived."""
    with database.write(*(each.lock for each in groups)) as connection:
        for each in groups:
            query = sa.select(classes.c.is_archived).filter_by(id=each.id)
            if connection.scalar(query) is not False:
                raise Refusal("class-archived")
        yield connection


def change(group: Class, values: dict[str, object]) -> None:
    with database.write(group.lock) as connection:
        if values.get("is_archived"):
            values = values | {"tablet_key": None}
            connection.execute(class_doors.delete().filter_by(class_id=group.id))
        connection.execute(classes.update().filter_by(id=group.id), values)


def add_pupils(group: Class, teacher: User, listed: list[str], list_key: str) -> None:
    """Sent again under the same key, a list adds only the names that it did not have before."""
    listed, list_key = _names(listed), one_line(list_key)
    database.require_room()
    rate_limits.spend("new-pupil", teacher.id, cost=len(listed))
    query = sa.select(users.c.name).join_from(users, pupils)
    query = query.where(users.c.class_id == group.id, pupils.c.list_key == list_key)
    with changing(group) as connection:
        entered, new = Counter(connection.scalars(query) if list_key else ()), []
        for name in listed:
            entered[name] -= 1
            new += [name] if entered[name] < 0 else []
        _enrol(connection, group.id, new, list_key)


def pupil_in(group: Class, user_id: int) -> User:
    with database.read() as connection:
        query = sa.select(*USER_COLUMNS).where(users.c.id == user_id, users.c.class_id == group.id)
        if (row := connection.execute(query).first()) is None:
            raise Refusal("pupil-not-found")
    return User(*row)


def edit_pupil(pupil: User, name: str | None, details: dict[str, object]) -> None:
    naming = {} if name is None else _naming(_name(name))
    with database.write(pupil.lock) as connection:
        if naming:
            still_there = users.update().filter_by(id=pupil.id, class_id=pupil.class_id)
            connection.execute(still_there, naming)
        if details:
            connection.execute(pupils.update().filter_by(user_id=pupil.id), details)


def replace_card(pupil: User) -> None:
    """Whoever came in with the old one is signed out."""
    with database.write(pupil.lock) as connection:
        replaced = connection.execute(pupils.update().filter_by(user_id=pupil.id), codes.new_pair())
        if replaced.rowcount:
            connection.execute(sessions.delete().filter_by(user_id=pupil.id))
    connections.end_revoked(pupil)


def move(pupil: User, source: Class, target: Class) -> None:
    """Their card and their games go with them. It may be out of last year's archived class."""
    if source.id == target.id:
        return
    with changing(target) as connection:
        _require_places(connection, target.id, 1)
        moved = users.update().filter_by(id=pupil.id, class_id=source.id)
        if not connection.execute(moved.values(class_id=target.id)).rowcount:
            raise Refusal("pupil-not-found")
        connection.execute(class_arrivals.delete().filter_by(user_id=pupil.id))
        # The old class's shared tablets must not become a way into the new one.
        came_by_name = sessions.delete().filter_by(user_id=pupil.id, is_by_link=False)
        connection.execute(came_by_name)
        publish(PupilMoved(pupil.id, connection))
    connections.end_revoked(pupil)


def add_teacher(group: Class, typed: str) -> None:
    if len(found := accounts_called(name := one_line(typed))) != 1:
        raise Refusal("teacher-not-found", name=name[:60])
    with changing(group) as connection:
        present = _teachers(connection, group)
        if found[0].id not in present:
            if len(present) >= MOST_TEACHERS:
                raise Refusal("too-many-teachers", most=MOST_TEACHERS)
            _appoint(connection, group.id, found[0])
    publish(TeachersChanged(group.id))


def remove_teacher(group: Class, user_id: int) -> None:
    with database.write(group.lock) as connection:
        if _teachers(connection, group) == {user_id}:
            raise Refusal("last-teacher")
        connection.execute(class_teachers.delete().filter_by(class_id=group.id, user_id=user_id))
        publish(TeacherRemoved(user_id, group.id, connection))
    publish(TeachersChanged(group.id))


def checked_title(typed: str) -> str:
    if not 1 <= len(title := one_line(typed)) <= MAX_TITLE_LENGTH:
        raise Refusal("class-name-length", most=MAX_TITLE_LENGTH)
    return title


def _teachers(connection: sa.Connection, group: Class) -> set[int]:
    return set(connection.scalars(sa.select(class_teachers.c.user_id).filter_by(class_id=group.id)))


def _appoint(connection: sa.Connection, class_id: str, teacher: User) -> None:
    taught = connection.scalars(membership.ids_taught_by(teacher.id)).all()
    if rate_limits.is_full(len(taught), MOST_CLASSES):
        raise Refusal("too-many-classes", most=MOST_CLASSES)
    connection.execute(class_teachers.insert(), {"class_id": class_id, "user_id": teacher.id})


def _enrol(connection: sa.Connection, class_id: str, listed: list[str], list_key: str) -> None:
    _require_places(connection, class_id, len(listed))
    for name in listed:
        row = _naming(name) | {"class_id": class_id}
        user_id = connection.scalar(users.insert().returning(users.c.id), row)
        details = {"user_id": user_id, "level": 1, "may_keep": False, "list_key": list_key}
        connection.execute(pupils.insert(), details | codes.new_pair())


def _require_places(connection: sa.Connection, class_id: str, wanted: int) -> None:
    taken = sa.select(sa.func.count()).select_from(users).filter_by(class_id=class_id)
    if connection.execute(taken).scalar_one() + wanted > MOST_PUPILS:
        raise Refusal("too-many-pupils", most=MOST_PUPILS)


def _naming(name: str) -> dict[str, str]:
    return {"name": name, "search_key": names.plain_key(name)}


def _names(typed: list[str]) -> list[str]:
    if len(typed) > MOST_PUPILS:
        raise Refusal("too-many-pupils", most=MOST_PUPILS)
    return [_name(each) for each in typed]


def _name(typed: str) -> str:
    try:
        return names.checked(typed)
    except Refusal as refusal:
        cause = explain(refusal)["message"]
        raise Refusal("pupil-name", name=one_line(typed)[:60], cause=cause) from refusal
