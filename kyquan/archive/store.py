"""Saving and loading imported games and analyses."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import msgspec
import sqlalchemy as sa
from flask import request
from flask_babel import gettext as _

from game.records.packing import unpack
from game.records.record import Record
from game.rules import Refusal
from kyquan.accounts.users import User
from kyquan.archive import collections, marks, played, quota, shelving, tables
from kyquan.archive.shelving import Prepared
from kyquan.archive.sql import among
from kyquan.archive.tables import records
from kyquan.db import database

BATCH = 100  # records in one transaction

_NOT_PLAYED = records.c.game_id.is_(None)


class Opened(NamedTuple):
    """A record, with where it stands."""

    record: Record
    title: str
    collection: collections.Collection
    previous: int | None
    next: int | None


def revision_of(record: Record) -> str:
    """Changes whenever the record does."""
    return hashlib.sha256(msgspec.json.encode(record)).hexdigest()


def prepare(user: User, record: Record) -> Prepared:
    quota.check_comments(record)
    is_repeat = played.has_moves_of(record, user.id)
    return shelving.prepare(record, marks.mark_of(record, user.name) + is_repeat * marks.REPEAT)


def known(connection: sa.Connection, user_id: int, games: Iterable[Prepared]) -> dict[int, int]:
    """The ids of those that the person has, by their digests."""
    is_alike = among(records.c.digest, (each.row["digest"] for each in games))
    query = sa.select(records.c.digest, records.c.id, records.c.user_id, records.c.game_id)
    # Sifted here, or SQLite might rather go through all of the person's records.
    rows = connection.execute(query.where(is_alike).order_by(records.c.id.desc()))
    return {row.digest: row.id for row in rows if row.user_id == user_id and not row.game_id}


def unknown(connection: sa.Connection, user_id: int, games: Sequence[Prepared]) -> list[Prepared]:
    """Those that are new to the person, each once."""
    seen, new = set(known(connection, user_id, games)), []
    for each in games:
        if each.row["digest"] not in seen:
            seen.add(each.row["digest"])
            new.append(each)
    return new


def size_of(games: Iterable[Prepared]) -> int:
    return sum(each.row["size"] for each in games)


def add_unless_known(user: User, record: Record) -> tuple[int, bool]:
    """The record's id, and whether it is new to this user."""
    game = prepare(user, record)
    with database.read() as connection:
        if found := known(connection, user.id, [game]):
            return found.popitem()[1], False
    quota.admit(user, game.row["size"], request.remote_addr)
    with database.write(user.lock) as connection:
        if found := known(connection, user.id, [game]):  # from another tab
            return found.popitem()[1], False
        return _insert(connection, user, game), True


def add(user: User, record: Record) -> int:
    game = prepare(user, record)
    quota.admit(user, game.row["size"], request.remote_addr)
    with database.write(user.lock) as connection:
        return _insert(connection, user, game)


def _insert(connection: sa.Connection, user: User, game: Prepared) -> int:
    quota.charge(connection, user, game.row["size"])
    collection_id = collections.private_called(connection, user.id, _("My analyses"))
    return shelving.shelve(connection, user.id, collection_id, [game])[0]


def replace(user: User, record_id: int, revision: str, record: Record) -> bool:
    """False, and nothing is overwritten, if it has changed or gone since that revision."""
    own = shelving.owned(user.id, [record_id])
    with database.read() as connection:
        old = connection.execute(sa.select(records.c.packed, records.c.size).where(own)).first()
    # It is the new one already if the reply to the first try was lost.
    if old is None or revision_of(unpack(old.packed)) not in (revision, revision_of(record)):
        return False
    game, replayed = prepare(user, record), {old.packed: shelving.steps_in(old.packed)}
    quota.admit(user, growth := game.row["size"] - old.size, request.remote_addr)
    with database.write(user.lock) as connection:
        taken = shelving.unshelve(connection, own & (records.c.packed == old.packed), replayed)
        for row, _steps in taken:
            quota.charge(connection, user, growth)
            kept = game.having(id=record_id, place=row["place"], title=row["title"])
            shelving.shelve(connection, user.id, row["collection_id"], [kept])
    return bool(taken)


def _readable(user: User | None) -> sa.Select[*tuple[Any, ...]]:
    return sa.select(records).join(tables.collections).where(collections.readable_by(user))


def open_record(user: User | None, record_id: int) -> Opened:
    """One of the person's own, or one that is shared with them."""
    with database.read() as connection:
        query = _readable(user).where(records.c.id == record_id, _NOT_PLAYED)
        if (row := connection.execute(query).first()) is None:
            raise Refusal("game-not-found" if user else "not-signed-in")
        beside = sa.select(records.c.id).filter_by(collection_id=row.collection_id).limit(1)
        order, here = sa.tuple_(records.c.place, records.c.id), sa.tuple_(row.place, row.id)
        before = beside.where(order < here).order_by(records.c.place.desc(), records.c.id.desc())
        after = beside.where(order > here).order_by(records.c.place, records.c.id)
        neighbours = connection.scalar(before), connection.scalar(after)
    collection = collections.to_read(user, row.collection_id)
    return Opened(unpack(row.packed), row.title, collection, *neighbours)


def load(user: User | None, record_id: int) -> Record:
    return open_record(user, record_id).record


def unchecked(record_id: int) -> Record | None:
    """Whoever owns it: for work that was asked for by somebody who could read it."""
    with database.read() as connection:
        packed = connection.scalar(sa.select(records.c.packed).filter_by(id=record_id))
    return unpack(packed) if packed else None


def may_read(user: User | None, record_id: int) -> bool:
    query = _readable(user).with_only_columns(records.c.id).where(records.c.id == record_id)
    with database.read() as connection:
        return connection.scalar(query) is not None


def first_of(collection: collections.Collection, most: int) -> Sequence[int]:
    """The ids of its first records, in its order."""
    query = sa.select(records.c.id).filter_by(collection_id=collection.id).limit(most)
    with database.read() as connection:
        return connection.scalars(query.order_by(records.c.place, records.c.id)).all()


def rows_of(user: User | None, ids: Sequence[int]) -> Iterator[list[sa.Row[Any]]]:
    """In batches and in this order, those that the person may read, public games among them."""
    readable = collections.readable_by(user) | (tables.collections.c.user_id == tables.SITE)
    query = sa.select(records).join(tables.collections).where(readable)
    for start in range(0, len(ids), BATCH):
        part = ids[start : start + BATCH]
        with database.read() as connection:
            rows = connection.execute(query.where(among(records.c.id, part)))
            found = {row.id: row for row in rows}
        yield [found[each] for each in part if each in found]


def all_of(user: User) -> Iterator[Record]:
    """Oldest first, holding no connection between batches."""
    query = sa.select(records.c.id).filter_by(user_id=user.id).where(_NOT_PLAYED)
    with database.read() as connection:
        ids = connection.scalars(query.order_by(records.c.id)).all()
    return (unpack(row.packed) for rows in rows_of(user, ids) for row in rows)


def has_any(user_id: int) -> bool:
    query = sa.select(tables.collections.c.id).filter_by(user_id=user_id, is_played=False)
    with database.read() as connection:
        return bool(connection.scalar(query.where(tables.collections.c.size > 0).limit(1)))
