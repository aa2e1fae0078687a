"""How a pupil, a teacher or a whole class leaves."""

import sqlalchemy as sa

from game.rules import Refusal
from kyquan.accounts import moderation
from kyquan.accounts.sessions import token
from kyquan.accounts.signals import PersonDeleted, PersonLeaving
from kyquan.accounts.tables import sessions, users
from kyquan.accounts.users import PupilRegistering
from kyquan.classes import membership, roster
from kyquan.classes.membership import Class
from kyquan.classes.signals import ClassClosing, ClassDeleted, PupilMoved
from kyquan.classes.tables import class_arrivals, class_events, class_teachers, classes, pupils
from kyquan.db import database
from kyquan.feature import publish


def may_keep_account(connection: sa.Connection, user_id: int) -> bool:
    query = sa.select(pupils.c.may_keep | classes.c.is_archived).join_from(pupils, users)
    query = query.join(classes, classes.c.id == users.c.class_id).where(users.c.id == user_id)
    return bool(connection.scalar(query))


def release(registering: PupilRegistering) -> None:
    """They leave the class with their history. The new account starts out hidden from lists."""
    pupil, connection = registering
    if not may_keep_account(connection, pupil.id):
        raise Refusal("pupil-may-not-keep")
    if connection.scalar(sa.select(class_arrivals.c.id).filter_by(token=token())):
        raise Refusal("keeping-needs-card")  # any classmate could have tapped this name
    connection.execute(users.update().filter_by(id=pupil.id), {"is_hidden": True})
    connection.execute(sessions.delete().filter_by(user_id=pupil.id))
    _strike_off(connection, pupil.id)
    publish(PupilMoved(pupil.id, connection))


def delete_class(group: Class) -> None:
    """With its pupils, and all that is theirs. If it is cut short, it can be asked for again."""
    roster.change(group, {"is_archived": True})  # so that nobody is added meanwhile
    publish(ClassClosing(group.id))
    while left := membership.pupils_of(group.id):  # afresh, as one may register meanwhile
        moderation.delete(left[0])
        database.give_way()
    with database.write(group.lock) as connection:
        if connection.scalar(sa.select(users.c.id).filter_by(class_id=group.id)):
            raise Refusal("work-failed")  # another teacher has brought it back and added to it
        publish(ClassDeleted(group.id, connection))
        for table in (class_events, class_teachers):
            connection.execute(table.delete().filter_by(class_id=group.id))
        connection.execute(classes.delete().filter_by(id=group.id))


def delete_orphans(leaving: PersonLeaving) -> None:
    """No class is left without a teacher."""
    for group in membership.taught_by(leaving.user.id):
        try:
            roster.remove_teacher(group, leaving.user.id)
        except Refusal as refusal:
            if refusal.code != "last-teacher":
                raise
            delete_class(group)


def forget(deleted: PersonDeleted) -> None:
    deleted.connection.execute(class_teachers.delete().filter_by(user_id=deleted.user.id))
    _strike_off(deleted.connection, deleted.user.id)


def _strike_off(connection: sa.Connection, user_id: int) -> None:
    for table in (class_arrivals, pupils):
        connection.execute(table.delete().filter_by(user_id=user_id))
    connection.execute(users.update().filter_by(id=user_id), {"class_id": None})
