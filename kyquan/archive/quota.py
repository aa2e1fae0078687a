"""How much a person may keep in records, and how much an address may store in a day."""

from collections.abc import Sequence
from itertools import accumulate

import msgspec
import sqlalchemy as sa

from game.records.record import MAX_COMMENT, Record, every_ply
from game.rules import Refusal
from kyquan.accounts.users import User
from kyquan.archive.tables import record_usage
from kyquan.db import database
from kyquan.web import rate_limits

ACCOUNT_MB, GUEST_MB = 250, 25  # an ordinary game counts as 1.5 KB, with its positions


def check_comments(record: Record) -> None:
    notes = [
        max(len(ply.comment), len(ply.comment_before))
        for ply in every_ply(record.plies)
        if ply.comment or ply.comment_before
    ]
    if max([len(record.comment), *notes]) > MAX_COMMENT:
        raise Refusal("comment-too-long", most=MAX_COMMENT)


def admit(user: User, size: int, address: str | None) -> None:
    """The checks that need no transaction. `size` is what is to be added, in bytes."""
    if size <= 0:
        return
    database.require_room(size)
    with database.read() as connection:
        _check(user, _used(connection, user.id) + size)
    spend(user, size, address)


def spend(user: User, size: int, address: str | None) -> None:
    try:
        if user.is_guest:
            rate_limits.spend("stored-by-guests", address, cost=size)
        rate_limits.spend("stored-by-address", address, cost=size)
    except Refusal as refusal:
        raise Refusal("stored-too-much-today") from refusal


def spend_on(user: User, content: object, address: str | None) -> None:
    """For what is no record, and is stored in about the size of its JSON."""
    spend(user, len(msgspec.json.encode(content)), address)


def fitting(user: User, sizes: Sequence[int]) -> int:
    """How many of these, from the first, the person has room for."""
    with database.read() as connection:
        totals = list(accumulate(sizes, initial=_used(connection, user.id)))[1:]
    return sum(not is_over(user, total) for total in totals)


def charge(connection: sa.Connection, user: User, size: int) -> None:
    """Count what is being stored, or refuse it."""
    total = count(connection, user.id, size)
    if size > 0:
        _check(user, total)


def count(connection: sa.Connection, user_id: int, size: int) -> int:
    """Add to a person's total, or take from it, and return it."""
    total = _used(connection, user_id) + size
    update = record_usage.update().filter_by(user_id=user_id).values(size=total)
    if not connection.execute(update).rowcount:
        connection.execute(record_usage.insert(), {"user_id": user_id, "size": total})
    return total


def clear(connection: sa.Connection, user_id: int) -> int:
    """Forget a person's total, and return it."""
    gone = record_usage.delete().filter_by(user_id=user_id).returning(record_usage.c.size)
    return connection.scalar(gone) or 0


def _used(connection: sa.Connection, user_id: int) -> int:
    return connection.scalar(sa.select(record_usage.c.size).filter_by(user_id=user_id)) or 0


def most_bytes(user: User) -> int:
    return (GUEST_MB if user.is_guest else ACCOUNT_MB) * 1_000_000


def is_over(user: User, total: int) -> bool:
    return rate_limits.is_full(total, most_bytes(user))


def full(user: User) -> Refusal:
    code = "guest-records-full" if user.is_guest else "records-full"
    return Refusal(code, most=most_bytes(user) // 1_000_000)


def _check(user: User, total: int) -> None:
    if is_over(user, total):
        raise full(user)
