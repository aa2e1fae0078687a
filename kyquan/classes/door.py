"""The teacher's side of coming in by name: the door, shared tablets, and who came."""

import sqlalchemy as sa

from game.match.referee import DAY, MINUTE
from kyquan.accounts import connections
from kyquan.accounts.tables import sessions, users
from kyquan.accounts.users import find
from kyquan.classes import codes, roster, views
from kyquan.classes.membership import Class
from kyquan.classes.tables import class_arrivals, class_doors, classes
from kyquan.classes.views import Arrival, OpenDoor
from kyquan.db import database

OPEN_FOR = 45 * MINUTE
_MOST_ARRIVALS_SHOWN = 300
IS_STILL_IN = sa.exists().where(sessions.c.token == class_arrivals.c.token)


def is_open(now: int) -> sa.ColumnElement[bool]:
    return class_doors.c.opened_at.between(now - OPEN_FOR, now + MINUTE)


def open_door(group: Class, now: int) -> None:
    """One that is open keeps its code, which the children may be typing."""
    with roster.changing(group) as connection:
        connection.execute(class_doors.delete().filter_by(class_id=group.id).where(~is_open(now)))
        if not connection.scalar(sa.select(class_doors.c.key).filter_by(class_id=group.id)):
            row = {"class_id": group.id, "opened_at": now}
            connection.execute(class_doors.insert(), row | codes.new_pair())


def close_door(group: Class) -> None:
    with database.write(group.lock) as connection:
        connection.execute(class_doors.delete().filter_by(class_id=group.id))


def current(group: Class, now: int) -> OpenDoor | None:
    query = class_doors.select().filter_by(class_id=group.id).where(is_open(now))
    with database.read() as connection:
        row = connection.execute(query).first()
    return OpenDoor(codes.spaced(row.code), row.key, row.opened_at + OPEN_FOR) if row else None


def tablet_key(group: Class) -> str:
    """The same for all of the class's tablets."""
    with roster.changing(group) as connection:
        unset = classes.update().filter_by(id=group.id, tablet_key=None)
        connection.execute(unset.values(tablet_key=codes.new_key()))
        return str(connection.scalar(sa.select(classes.c.tablet_key).filter_by(id=group.id)))


def forget_tablets(group: Class) -> None:
    """One may be lost, so all who came in by name are signed out too."""
    own = sa.select(users.c.id).filter_by(class_id=group.id)
    with database.write(group.lock) as connection:
        connection.execute(classes.update().filter_by(id=group.id).values(tablet_key=None))
        by_name = sessions.delete().where(sessions.c.user_id.in_(own), ~sessions.c.is_by_link)
        connection.execute(by_name)


def arrivals(group: Class, now: int) -> list[Arrival]:
    """Those of the last day, the latest first."""
    query = sa.select(
        *class_arrivals.c["id", "user_id", "at", "device"], IS_STILL_IN.label("still_in")
    ).join(users)
    query = query.where(users.c.class_id == group.id, class_arrivals.c.at > now - DAY)
    query = query.order_by(class_arrivals.c.id.desc()).limit(_MOST_ARRIVALS_SHOWN)
    with database.read() as connection:
        rows = connection.execute(query).all()
    labels = views.labels(group.id)
    return [Arrival(**row._asdict(), name=labels.get(row.user_id, "")) for row in rows]


def undo(group: Class, arrival_id: int) -> None:
    """Sign that device out, which frees the name."""
    query = sa.select(class_arrivals).join(users)
    query = query.where(class_arrivals.c.id == arrival_id, users.c.class_id == group.id)
    with database.write() as connection:
        if row := connection.execute(query).first():
            connection.execute(sessions.delete().filter_by(token=row.token))
    if row and (pupil := find(row.user_id)):
        connections.end_revoked(pupil)
