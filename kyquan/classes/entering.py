"""The pupil's side of coming in: with a card, or by tapping a name at the door or on a tablet.

A session that came by card is marked as by link, and one that came by name is not.
"""

import re
from typing import NamedTuple

import sqlalchemy as sa
from flask import request, session

from game.match.referee import DAY
from game.rules import Refusal
from kyquan.accounts import sessions
from kyquan.accounts.tables import users
from kyquan.accounts.users import USER_COLUMNS, User
from kyquan.classes import codes, door, membership, roster, views
from kyquan.classes.membership import Class
from kyquan.classes.signals import ChangingHands
from kyquan.classes.tables import class_arrivals, class_doors, classes, pupils
from kyquan.classes.views import DoorName, Doorway
from kyquan.db import database
from kyquan.feature import publish
from kyquan.play import timekeeper
from kyquan.web import rate_limits

_OF_THE_DEVICE = ("browser", "door", "tablet")  # all that a cookie keeps from pupil to pupil
_DEVICES = re.compile("iPhone|iPad|Android|Windows|CrOS|Macintosh")


class _Door(NamedTuple):
    group: Class
    key: str
    opened_at: int | None  # None for a tablet, on which no name is ever taken


def look(typed: str, now: int) -> Doorway:
    """What a code opens. It signs nobody in."""
    found = codes.look_up(typed, lambda secret: _holder(secret) or _open_door(secret, now))
    if isinstance(found, _Door):
        session["door"] = found.key
        return _names_at(found)
    group, label = membership.find(found.class_id), views.labels(str(found.class_id))[found.id]
    return Doorway(group.name if group else "", DoorName(found.id, label, taken=False), [])


def names_on_this_device() -> Doorway | None:
    return _names_at(found) if (found := _remembered_door(timekeeper.wall_time())) else None


def is_shared_device() -> bool:
    return _remembered_door(timekeeper.wall_time()) is not None


def device_mark() -> str:
    """Shown to a pupil and to the teacher, so that she can tell whose device a line is about."""
    return str(session.get("browser", ""))[:3].upper()


def by_card(typed: str) -> User:
    pupil = codes.look_up(typed, _holder)
    rate_limits.spend("enter-by-card", pupil.id)  # each time stores a session
    _become(pupil, is_by_card=True)
    return pupil


def by_name(user_id: int, now: int) -> User:
    if (found := _remembered_door(now)) is None:
        raise Refusal("door-closed")
    pupil = roster.pupil_in(found.group, user_id)
    if sessions.viewer() == pupil.id:
        return pupil
    rate_limits.spend("enter-by-name", pupil.id)
    with database.read() as connection:
        if connection.scalar(sa.select(users.c.is_banned).filter_by(id=pupil.id)):
            raise Refusal("banned")
        if pupil.id in _taken(connection, found):
            raise Refusal("name-is-in")
    _become(pupil, is_by_card=False)
    kind = _DEVICES.search(request.user_agent.string)
    device = f"{kind[0] if kind else ''} {device_mark()}".strip()
    with database.write(pupil.lock) as connection:
        if is_first := pupil.id not in _taken(connection, found):  # two may tap at once
            gone = class_arrivals.delete().filter_by(user_id=pupil.id).where(~door.IS_STILL_IN)
            connection.execute(gone.where(class_arrivals.c.at < now - DAY))
            row = {"user_id": pupil.id, "token": sessions.token(), "at": now, "device": device}
            connection.execute(class_arrivals.insert(), row)
    if not is_first:
        leave()
        raise Refusal("name-is-in")
    return pupil


def make_tablet(group: Class) -> None:
    """The teacher is signed out, since the device now goes to the children."""
    key = door.tablet_key(group)
    leave()
    session["tablet"], session.permanent = key, True


def leave() -> None:
    sessions.sign_out()
    for key in session.keys() - {*_OF_THE_DEVICE, "_permanent"}:
        del session[key]
    publish(ChangingHands())


def _become(pupil: User, *, is_by_card: bool) -> None:
    """Nothing of whoever was here goes to the pupil."""
    leave()
    session.setdefault("browser", codes.new_key())
    sessions.sign_in(pupil, is_by_link=is_by_card)


def _holder(secret: str) -> User | None:
    query = sa.select(*USER_COLUMNS).join_from(pupils, users)
    query = query.where(codes.matching(pupils, secret), ~users.c.is_banned)
    with database.read() as connection:
        row = connection.execute(query).first()
    return User(*row) if row else None


def _open_door(secret: str, now: int) -> _Door | None:
    query = class_doors.select().where(codes.matching(class_doors, secret), door.is_open(now))
    with database.read() as connection:
        row = connection.execute(query).first()
    group = membership.find(row.class_id) if row else None
    return _Door(group, row.key, row.opened_at) if row and group else None


def _remembered_door(now: int) -> _Door | None:
    """An open door that this browser was shown, or else the class whose tablet it is."""
    if "door" in session and (found := _open_door(session["door"], now)):
        return found
    if not (key := session.get("tablet")):
        return None
    with database.read() as connection:
        class_id = connection.scalar(sa.select(classes.c.id).filter_by(tablet_key=key))
    return _Door(group, key, None) if (group := membership.find(class_id)) else None


def _names_at(found: _Door) -> Doorway:
    with database.read() as connection:
        taken = _taken(connection, found) - {sessions.viewer()}
    labels = views.labels(found.group.id).items()
    return Doorway(found.group.name, None, [DoorName(*each, each[0] in taken) for each in labels])


def _taken(connection: sa.Connection, found: _Door) -> set[int]:
    if found.opened_at is None:
        return set()
    query = (
        sa.select(users.c.id).join_from(class_arrivals, users).filter_by(class_id=found.group.id)
    )
    return set(
        connection.scalars(query.where(class_arrivals.c.at >= found.opened_at, door.IS_STILL_IN))
    )
