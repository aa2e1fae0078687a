"""Saving and loading imported games and analyses."""

import hashlib
from collections.abc import Iterator

import msgspec
import sqlalchemy as sa

from game.records.record import Record
from game.rules import Refusal
from kyquan import database
from kyquan.accounts.moderation import user_deleted
from kyquan.accounts.users import User
from kyquan.archive.tables import records

_decoder = msgspec.json.Decoder(Record)


def digest_of(record: Record) -> str:
    return hashlib.sha256(msgspec.json.encode(record)).hexdigest()


def add(user_id: int, record: Record, replacing: str | None = None) -> tuple[int, bool]:
    """The record's id, and whether it is new to this user.

    It takes the place of the one whose digest is `replacing`. If that one has changed or gone in
    the meantime, nothing is overwritten.
    """
    key = {"user_id": user_id, "digest": digest_of(record)}
    row = key | {"record": msgspec.json.encode(record).decode()}
    older = records.update().filter_by(user_id=user_id, digest=replacing).returning(records.c.id)
    with database.write() as connection:
        if known := connection.scalar(sa.select(records.c.id).filter_by(**key)):
            return known, False
        if replacing and (replaced := connection.scalar(older.values(row))):
            return replaced, True
        added = connection.execute(records.insert().returning(records.c.id), row)
        return added.scalar_one(), True


def load(user_id: int, record_id: int) -> Record:
    with database.read() as connection:
        text = connection.scalar(
            sa.select(records.c.record).filter_by(id=record_id, user_id=user_id)
        )
    if text is None:
        raise Refusal("game-not-found")
    return _decoder.decode(text)


def newest(user_id: int, skipped: int, most: int) -> list[tuple[int, Record]]:
    query = sa.select(records.c.id, records.c.record).filter_by(user_id=user_id)
    with database.read() as connection:
        rows = connection.execute(query.order_by(records.c.id.desc()).offset(skipped).limit(most))
        return [(row.id, _decoder.decode(row.record)) for row in rows]


def all_of(user_id: int) -> Iterator[Record]:
    """Oldest first, holding no connection between batches."""
    query = (
        sa.select(records.c.id, records.c.record).filter_by(user_id=user_id).order_by(records.c.id)
    )
    last = 0
    while True:
        with database.read() as connection:
            rows = connection.execute(query.where(records.c.id > last).limit(50)).all()
        if not rows:
            return
        yield from (_decoder.decode(row.record) for row in rows)
        last = rows[-1].id


def delete(user_id: int, record_id: int) -> None:
    with database.write() as connection:
        connection.execute(records.delete().filter_by(id=record_id, user_id=user_id))


def hand_over(from_user: int, to_user: int) -> None:
    already_theirs = sa.select(records.c.digest).filter_by(user_id=to_user)
    moved = (
        records.update().filter_by(user_id=from_user).where(records.c.digest.not_in(already_theirs))
    )
    with database.write() as connection:
        connection.execute(moved, {"user_id": to_user})


@user_deleted.connect
def _forget(user: User, connection: sa.Connection) -> None:
    connection.execute(records.delete().filter_by(user_id=user.id))
