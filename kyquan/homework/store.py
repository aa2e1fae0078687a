"""Saving and loading assignments."""

import hashlib
import secrets
from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

import sqlalchemy as sa

from game.rules import Refusal
from kyquan.accounts.signals import PersonDeleted
from kyquan.accounts.tables import users
from kyquan.accounts.users import User
from kyquan.classes import roster
from kyquan.classes.membership import Class
from kyquan.classes.signals import ClassDeleted
from kyquan.db import database
from kyquan.homework.marks import Mark
from kyquan.homework.tables import assignment_marks, assignment_tasks, assignment_tries, assignments
from kyquan.homework.tasks import Task
from kyquan.web import rate_limits
from kyquan.web.codes import is_code

MOST_ASSIGNMENTS = 300  # of a class; with 50 tasks each they still fit across a sheet of Excel's


class Assignment(NamedTuple):
    id: str
    class_id: str
    game: str
    title: str
    due: str
    created_at: int
    is_for_all: bool
    size: int


def new_id() -> str:
    return secrets.token_hex(6)


def id_for(group: Class, request: bytes) -> str:
    return hashlib.sha256(group.id.encode() + request).hexdigest()[:12]


def add(
    group: Class,
    assignment: Assignment,
    tasks: Sequence[tuple[Task, list[str]]],
    pupils: Collection[int],
) -> None:
    """`tasks` come with their topics. `pupils` are the chosen ones, unless it is for all."""
    key = {"assignment_id": assignment.id}
    rows = [
        key
        | {"number": number, "kind": task.kind, "ref": task.ref, "theme": task.theme}
        | {"topics": " ".join(topics)}
        for number, (task, topics) in enumerate(tasks, 1)
    ]
    count = sa.select(sa.func.count()).select_from(assignments).filter_by(class_id=group.id)
    database.require_room()
    with roster.changing(group) as connection:
        if connection.scalar(count.filter_by(id=assignment.id)):
            return  # the reply to the first try was lost
        if rate_limits.is_full(connection.execute(count).scalar_one(), MOST_ASSIGNMENTS):
            raise Refusal("too-much-homework", most=MOST_ASSIGNMENTS)
        if set(pupils) - set(
            connection.scalars(sa.select(users.c.id).filter_by(class_id=group.id))
        ):
            raise Refusal("pupil-not-found")
        connection.execute(assignments.insert(), assignment._asdict())
        connection.execute(assignment_tasks.insert(), rows)
        for pupil in set(pupils):
            untried = {"user_id": pupil, "marks": Mark.UNTRIED * assignment.size}
            connection.execute(assignment_marks.insert(), key | untried)


def load(assignment_id: str) -> Assignment:
    if is_code(assignment_id):
        with database.read() as connection:
            if row := connection.execute(assignments.select().filter_by(id=assignment_id)).first():
                return Assignment(*row)
    raise Refusal("homework-not-found")


def of_class(class_id: str) -> list[Assignment]:
    """The newest first."""
    query = assignments.select().filter_by(class_id=class_id)
    with database.read() as connection:
        rows = connection.execute(query.order_by(assignments.c.created_at.desc(), assignments.c.id))
        return [Assignment(*row) for row in rows]


def set_to(user_id: int) -> sa.Select[str]:
    """A pupil's assignments in their present class, with their marks, which may be null."""
    own = (assignment_marks.c.assignment_id == assignments.c.id) & (
        assignment_marks.c.user_id == user_id
    )
    return (
        sa.select(assignments, assignment_marks.c.marks)
        .join(users, (users.c.id == user_id) & (users.c.class_id == assignments.c.class_id))
        .outerjoin(assignment_marks, own)
        .where(assignments.c.is_for_all | assignment_marks.c.marks.is_not(None))
    )


def of_pupil(user: User, *which: sa.ColumnElement[bool]) -> list[tuple[Assignment, str]]:
    """Each with the pupil's marks, the latest due first."""
    query = set_to(user.id).where(*which)
    query = query.order_by(assignments.c.due.desc(), assignments.c.created_at.desc())
    with database.read() as connection:
        rows = connection.execute(query)
        return [(Assignment._make(row[:-1]), row.marks or Mark.UNTRIED * row.size) for row in rows]


def all_marks_of(user: User) -> str:
    """From earlier classes too."""
    with database.read() as connection:
        query = sa.select(assignment_marks.c.marks).filter_by(user_id=user.id)
        return "".join(connection.scalars(query))


def tasks_of(listed: Sequence[Assignment]) -> dict[str, list[Task]]:
    query = assignment_tasks.select().order_by(assignment_tasks.c.number)
    query = query.where(assignment_tasks.c.assignment_id.in_([each.id for each in listed]))
    found = defaultdict(list)
    with database.read() as connection:
        for assignment_id, _, kind, ref, theme, _ in connection.execute(query):
            found[assignment_id].append(Task(kind, ref, theme))
    return found


def task_in(assignment: Assignment, number: int) -> Task:
    tasks = tasks_of([assignment])[assignment.id]
    if not 1 <= number <= len(tasks):
        raise Refusal("homework-not-found")
    return tasks[number - 1]


def change(assignment: Assignment, title: str, due: str) -> None:
    with database.write() as connection:
        changed = assignments.update().filter_by(id=assignment.id)
        connection.execute(changed, {"title": title, "due": due})


def delete(connection: sa.Connection, which: sa.ColumnElement[bool]) -> None:
    # Locked first, so that no pupil's mark arrives between the statements.
    ids = list(connection.scalars(sa.select(assignments.c.id).where(which).with_for_update()))
    for table in (assignment_tries, assignment_marks, assignment_tasks):
        connection.execute(table.delete().where(table.c.assignment_id.in_(ids)))
    connection.execute(assignments.delete().where(assignments.c.id.in_(ids)))


def forget_class(deleted: ClassDeleted) -> None:
    delete(deleted.connection, assignments.c.class_id == deleted.class_id)


def forget_pupil(deleted: PersonDeleted) -> None:
    for table in (assignment_tries, assignment_marks):
        deleted.connection.execute(table.delete().filter_by(user_id=deleted.user.id))
