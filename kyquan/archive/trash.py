"""Deleting records so that they can be brought back."""

import secrets
from collections.abc import Sequence
from itertools import groupby
from typing import Any

import sqlalchemy as sa

from game.records.packing import unpack
from game.rules import ignoring
from kyquan.accounts.users import User
from kyquan.archive import collections, quota, shelving, store
from kyquan.archive.sql import among
from kyquan.archive.tables import deleted_records as deleted
from kyquan.archive.tables import records
from kyquan.db import database
from kyquan.play import timekeeper

KEPT_DAYS = 30
_MOST_LISTED = 100
_KEPT = ("user_id", "collection_id", "place", "title", "size", "packed")


def new_deletion() -> str:
    return secrets.token_hex(6)


def delete(user: User, ids: Sequence[int], deletion: str) -> int:
    """Returns how many of them were the person's to delete."""
    count, now = 0, timekeeper.wall_time()
    names = {each.id: each.name for each in collections.of(user)}
    for start in range(0, len(ids), store.BATCH):
        which = shelving.owned(user.id, ids[start : start + store.BATCH])
        with database.read() as connection:
            replayed = shelving.replay(connection, which)
        with database.write(user.lock) as connection:
            taken = shelving.unshelve(connection, which, replayed)
            rows = [
                {name: row[name] for name in _KEPT}
                | {"deletion": deletion, "deleted_at": now, "record_id": row["id"]}
                | {"collection_name": names.get(row["collection_id"], "?")}
                for row, _ in taken
            ]
            if rows:
                connection.execute(deleted.insert(), rows)
                quota.count(connection, user.id, -store.size_of(taken))
        count += len(taken)
        database.give_way()
    _trim(user)
    return count


def _trim(user: User) -> None:
    """Deleted records may take as much room again as the quota. The oldest go first."""
    ours = deleted.c.user_id == user.id
    total = sa.func.sum(deleted.c.size)
    running = sa.select(deleted.c.id, total.over(order_by=deleted.c.id.desc()).label("total"))
    sizes, most = running.where(ours).subquery(), quota.most_bytes(user)
    with database.read() as connection:
        if (connection.scalar(sa.select(total).where(ours)) or 0) <= most:
            return
        last = connection.scalar(sa.select(sa.func.max(sizes.c.id)).where(sizes.c.total > most))
    database.delete_in_batches(deleted, ours & (deleted.c.id <= last), 500)


def restore(user: User, deletion: str, most: int) -> tuple[int, int]:
    """Bring back up to so many, to their old places. Returns how many, and how many are left."""
    ours, count = (deleted.c.user_id == user.id) & (deleted.c.deletion == deletion), 0
    batch = sa.select(deleted).where(ours).order_by(deleted.c.id).limit(store.BATCH)
    while True:
        with database.read() as connection:
            rows = connection.execute(batch).all()
            left = connection.scalar(sa.select(sa.func.count()).where(ours)) or 0
        if not rows or count >= most:
            return count, left
        count += _restore(user, rows)
        database.give_way()


def _restore(user: User, rows: Sequence[sa.Row[Any]]) -> int:
    games = {}
    for row in rows:
        with ignoring("game-damaged"):
            games[row.id] = store.prepare(user, unpack(row.packed))
    with database.write(user.lock) as connection:
        gone = deleted.delete().where(among(deleted.c.id, (row.id for row in rows)))
        ours = set(connection.scalars(gone.returning(deleted.c.id))) & games.keys()
        reusable = _reusable(connection, [row.record_id for row in rows])
        chosen = (row for row in rows if row.id in ours)
        for (home, name), group in groupby(chosen, lambda r: (r.collection_id, r.collection_name)):
            back = [
                games[row.id].having(place=row.place, title=row.title, id=row.record_id)
                if row.record_id in reusable
                else games[row.id].having(title=row.title)
                for row in group
            ]
            quota.charge(connection, user, store.size_of(back))
            is_there = collections.is_theirs(connection, user.id, home)
            into = home if is_there else collections.private_called(connection, user.id, name)
            shelving.shelve(connection, user.id, into, back)
    return len(ours)


def _reusable(connection: sa.Connection, ids: list[int]) -> set[int]:
    """A move to PostgreSQL forgets which ids were given out after the last that is in use."""
    taken = set(connection.scalars(sa.select(records.c.id).where(among(records.c.id, ids))))
    if connection.dialect.name == "postgresql":
        last = connection.scalar(sa.func.pg_sequence_last_value(f"{records.name}_id_seq")) or 0
        taken.update(each for each in ids if each > last)
    return set(ids) - taken


def deletions(user: User) -> Sequence[sa.Row[*tuple[Any, ...]]]:
    """The latest first."""
    at = sa.func.max(deleted.c.deleted_at).label("at")
    name = sa.func.min(deleted.c.collection_name).label("name")
    query = sa.select(deleted.c.deletion, at, name, sa.func.count().label("size"))
    query = query.where(deleted.c.user_id == user.id).group_by(deleted.c.deletion)
    with database.read() as connection:
        return connection.execute(query.order_by(at.desc()).limit(_MOST_LISTED)).all()


def has_any(user: User) -> bool:
    with database.read() as connection:
        return bool(connection.scalar(sa.select(deleted.c.id).filter_by(user_id=user.id).limit(1)))


def empty(user: User) -> None:
    database.delete_in_batches(deleted, deleted.c.user_id == user.id, 500)


def forget_old(now: int) -> None:
    old = sa.select(deleted.c.id).where(deleted.c.deleted_at < now - KEPT_DAYS * 86_400_000)
    with database.read() as connection:
        ids = connection.scalars(old.limit(500)).all()
    if ids:
        with database.write() as connection:
            connection.execute(deleted.delete().where(among(deleted.c.id, ids)))
