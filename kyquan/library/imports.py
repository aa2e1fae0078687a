"""An import is a row, with its file beside it, until it ends."""

from collections.abc import Sequence
from functools import partial
from typing import IO, Any

import sqlalchemy as sa
from flask import request

from game.rules import Refusal
from kyquan.accounts.signals import GuestLoggedIn, PersonDeleted
from kyquan.accounts.users import User
from kyquan.archive import quota
from kyquan.db import database
from kyquan.library.tables import import_parts, import_problems, imports
from kyquan.library.views import Import, ImportState
from kyquan.play import timekeeper
from kyquan.web import rate_limits
from kyquan.web.i18n import language

LEASE_MS = 15_000
MOST_PROBLEMS = 10_000  # kept; the rest are counted
_PART_BYTES = 500_000
_MOST_WAITING, _MOST_KEPT = 10, 30  # for one person
_ARRIVES_WITHIN_MS, _KEPT_MS = 3_600_000, 7 * 86_400_000
_IS_OPEN = imports.c.state.in_(("arriving", "running"))

Row = sa.Row[Any]


def begin(user: User, name: str, file: IO[bytes], *, is_claimed: bool) -> int:
    """`is_claimed` if the caller will work on it at once."""
    now = timekeeper.wall_time()
    row = {"user_id": user.id, "name": name, "language": language(), "state": "arriving"}
    row |= {"address": request.remote_addr, "created_at": now}
    ours = sa.select(imports.c.id).filter_by(user_id=user.id).order_by(imports.c.id.desc())
    with database.write(user.lock) as connection:
        if rate_limits.is_full(len(connection.scalars(ours.where(_IS_OPEN)).all()), _MOST_WAITING):
            raise Refusal("too-many-imports", most=_MOST_WAITING)
        _remove(connection, connection.scalars(ours.where(~_IS_OPEN).offset(_MOST_KEPT)).all())
        key = int(connection.execute(imports.insert().returning(imports.c.id), row).scalar_one())
    try:
        for number, data in enumerate(iter(partial(file.read, _PART_BYTES), b"")):
            if number or not is_claimed:  # what may lie here for long counts as stored
                quota.spend(user, len(data), request.remote_addr)
            with database.write() as connection:
                part = {"import_id": key, "number": number, "data": data}
                connection.execute(import_parts.insert(), part)
            database.give_way()
    except BaseException:
        with database.write() as connection:
            _remove(connection, [key])
        raise
    ready = {"state": "running", "due_at": timekeeper.wall_time() + is_claimed * LEASE_MS}
    with database.write() as connection:
        connection.execute(imports.update().filter_by(id=key, state="arriving"), ready)
    return key


def copy_file(key: int, file: IO[bytes]) -> None:
    number, parts = 0, sa.select(import_parts.c.data).filter_by(import_id=key)
    while True:
        with database.read() as connection:
            if (data := connection.scalar(parts.filter_by(number=number))) is None:
                return
        file.write(data)
        number += 1


def load(key: int) -> Row | None:
    with database.read() as connection:
        return connection.execute(imports.select().filter_by(id=key)).first()


def end(which: sa.ColumnElement[bool], state: ImportState, message: str = "") -> None:
    """If it has not ended yet. What it has added stays."""
    values: dict[str, object] = {"state": state, "due_at": None, "address": None}
    values["created_at"] = timekeeper.wall_time()  # its report is kept for a week from now
    counts = {"problems": imports.c.problems + (1 if message else 0)}
    ending = imports.update().where(which, _IS_OPEN).values(values | counts)
    with database.write() as connection:
        ended = connection.scalars(ending.returning(imports.c.id)).all()
        for key in ended if message else ():
            connection.execute(import_problems.insert(), {"import_id": key, "message": message})
    database.delete_in_batches(import_parts, import_parts.c.import_id.in_(ended), 10)


def cancel(user: User, key: int) -> None:
    end(imports.c.id == _own(user, key).id, "cancelled")


def dismiss(user: User, key: int) -> None:
    with database.write() as connection:
        ended = sa.select(imports.c.id).filter_by(id=key, user_id=user.id).where(~_IS_OPEN)
        _remove(connection, connection.scalars(ended).all())


def _own(user: User, key: int) -> Row:
    if (row := load(key)) is None or row.user_id != user.id:
        raise Refusal("not-found")
    return row


def view(user: User, key: int, most_messages: int = MOST_PROBLEMS + 1) -> Import:
    return _view(_own(user, key), most_messages)


def listed(user: User, most_messages: int) -> list[Import]:
    """The newest first."""
    query = imports.select().filter_by(user_id=user.id).order_by(imports.c.id.desc())
    with database.read() as connection:
        rows = connection.execute(query).all()
    return [_view(row, most_messages) for row in rows]


def _view(row: Row, most_messages: int) -> Import:
    query = sa.select(import_problems.c.message).filter_by(import_id=row.id)
    with database.read() as connection:
        messages = list(
            connection.scalars(query.order_by(import_problems.c.id).limit(most_messages))
        )
        if row.state == "stopped" and row.problems > len(messages):  # the last says why
            last = query.order_by(import_problems.c.id.desc()).limit(1)
            messages[-1:] = connection.scalars(last).all()
    percent = 100 if row.state == "done" else row.percent
    counts = (percent, row.added, row.known, row.problems)
    return Import(row.id, row.name, row.state, *counts, row.collection_id, row.path, messages)


def _remove(connection: sa.Connection, keys: Sequence[int] | sa.Select[int]) -> None:
    for table in (import_parts, import_problems):
        connection.execute(table.delete().where(table.c.import_id.in_(keys)))
    connection.execute(imports.delete().where(imports.c.id.in_(keys)))


def forget_old(now: int) -> None:
    was_cut_off = (imports.c.state == "arriving") & (
        imports.c.created_at < now - _ARRIVES_WITHIN_MS
    )
    is_old = ~_IS_OPEN & (imports.c.created_at < now - _KEPT_MS)
    with database.read() as connection:
        keys = connection.scalars(
            sa.select(imports.c.id).where(was_cut_off | is_old).limit(5)
        ).all()
    for key in keys:
        with database.write() as connection:
            _remove(connection, [key])


def hand_over(login: GuestLoggedIn) -> None:
    theirs = imports.update().filter_by(user_id=login.guest.id)
    with database.write(login.guest.lock) as connection:
        connection.execute(theirs, {"user_id": login.account.id})


def forget(deleted: PersonDeleted) -> None:
    _remove(deleted.connection, sa.select(imports.c.id).filter_by(user_id=deleted.user.id))
