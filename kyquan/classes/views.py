"""What is sent of a class. Keys go only to its teachers."""

import sqlalchemy as sa

from game.names import numbered
from kyquan.accounts.tables import users
from kyquan.classes import codes, membership
from kyquan.classes.membership import Class
from kyquan.classes.tables import classes, pupils
from kyquan.db import database
from kyquan.web.wire import Wire


class Named(Wire):
    id: int
    name: str


class PupilDetails(Named):
    label: str  # the name, numbered if an earlier pupil has it too
    key: str
    code: str
    level: int
    may_keep: bool


class ClassDetails(Wire):
    id: str
    name: str
    chat: bool
    outsiders: bool
    archived: bool
    has_tablets: bool
    teachers: list[Named]
    pupils: list[PupilDetails]


class DoorName(Named):
    taken: bool


class Doorway(Wire):
    """What a code opens: one pupil's place, or a choice of names."""

    class_name: str
    holder: DoorName | None
    names: list[DoorName]


class OpenDoor(Wire):
    code: str
    key: str
    closes_at: int


class Arrival(Wire):
    id: int
    user_id: int
    at: int
    device: str
    still_in: bool
    name: str


def labels(class_id: str) -> dict[int, str]:
    """Each pupil's name, in the order of the list. A second Minh is "Minh (2)"."""
    found: dict[int, str] = {}
    for pupil in membership.pupils_of(class_id):
        found[pupil.id] = numbered(pupil.name, found.values())
    return found


def details(group: Class) -> ClassDetails:
    query = sa.select(users.c.name, pupils).join_from(users, pupils)
    with database.read() as connection:
        rows = connection.execute(query.where(users.c.class_id == group.id).order_by(users.c.id))
        listed = rows.all()
        tablet_key = connection.scalar(sa.select(classes.c.tablet_key).filter_by(id=group.id))
    label = labels(group.id)
    return ClassDetails(
        *(group.id, group.name, group.has_chat, group.meets_outsiders, group.is_archived),
        has_tablets=tablet_key is not None,
        teachers=[Named(each.id, each.name) for each in membership.teachers_of(group.id)],
        pupils=[
            PupilDetails(
                id=row.user_id,
                name=row.name,
                label=label.get(row.user_id, row.name),
                key=row.key,
                code=codes.spaced(row.code),
                level=row.level,
                may_keep=row.may_keep,
            )
            for row in listed
        ],
    )
