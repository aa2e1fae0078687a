"""Moving, ordering and copying records, and changing collections."""

import secrets
from collections.abc import Callable, Sequence

import sqlalchemy as sa
from flask import request

from game.records.packing import unpack
from game.rules import Refusal
from kyquan.accounts import hosts
from kyquan.accounts.users import User
from kyquan.archive import collections, quota, shelving, store, tables, trash
from kyquan.archive.collections import Collection
from kyquan.archive.shelving import Prepared
from kyquan.archive.tables import collection_classes, records
from kyquan.classes import membership
from kyquan.db import database
from kyquan.library import intake
from kyquan.library.views import Changed, Sharing
from kyquan.web.addresses import shareable_url

AT_A_TIME = 1000  # records that one request changes
_MOST_ORDERED = 5000

Transfer = Callable[[User, Sequence[int], Collection], int]


def _named(name: str) -> str:
    if not (name := collections.tidy_name(name)):
        raise Refusal("collection-name")
    return name


def create(user: User, name: str) -> int:
    with database.write(user.lock) as connection:
        return collections.private_called(connection, user.id, _named(name))


def rename(collection: Collection, name: str) -> None:
    with database.write() as connection:
        renaming = tables.collections.update().filter_by(id=collection.id)
        connection.execute(renaming, {"name": _named(name)})


def move(user: User, ids: Sequence[int], into: Collection) -> int:
    """To its end, in the order given. Returns how many moved."""
    count = 0
    for start in range(0, len(ids), store.BATCH):
        part = ids[start : start + store.BATCH]
        which = shelving.owned(user.id, part) & (records.c.collection_id != into.id)
        with database.read() as connection:
            replayed = shelving.replay(connection, which)
        with database.write(user.lock) as connection:
            if not collections.is_theirs(connection, user.id, into.id):
                raise Refusal("collection-not-found")
            taken = shelving.unshelve(connection, which, replayed)
            taken.sort(key=lambda each: part.index(each.row["id"]))
            for row, _ in taken:
                del row["place"]
            shelving.shelve(connection, user.id, into.id, taken)
        count += len(taken)
        database.give_way()
    return count


def copy(user: User, ids: Sequence[int], into: Collection) -> int:
    """What the person has already is left out, as in an import. Returns how many were added."""
    count = 0
    for rows in store.rows_of(user, ids):
        games: list[Prepared] = [
            store.prepare(user, unpack(row.packed)).having(title=row.title) for row in rows
        ]
        with database.read() as connection:
            new = store.unknown(connection, user.id, games)
        quota.admit(user, store.size_of(new), request.remote_addr)
        with database.write(user.lock) as connection:
            new = store.unknown(connection, user.id, games)
            quota.charge(connection, user, store.size_of(new))
            intake.keep(connection, user, into.id, into.name, new)
        count += len(new)
        database.give_way()
    return count


def edit(user: User, record_id: int, title: str | None, number: int | None) -> None:
    """Give a record a title, or a number in its collection's order."""
    own = shelving.owned(user.id, [record_id])
    with database.write(user.lock) as connection:
        if (home := connection.scalar(sa.select(records.c.collection_id).where(own))) is None:
            raise Refusal("game-not-found")
        if title is not None:
            connection.execute(records.update().where(own), {"title": collections.tidy_name(title)})
        if number is not None:
            _renumber(connection, home, record_id, number)


def _renumber(connection: sa.Connection, collection_id: int, record_id: int, number: int) -> None:
    query = sa.select(records.c.id, records.c.place).filter_by(collection_id=collection_id)
    rows = connection.execute(
        query.order_by(records.c.place, records.c.id).limit(_MOST_ORDERED + 1)
    )
    if len(places := {row.id: row.place for row in rows}) > _MOST_ORDERED:
        raise Refusal("too-many-to-order", most=_MOST_ORDERED)
    order = [each for each in places if each != record_id]
    order.insert(number - 1, record_id)
    changes = [{"key": each, "place": at} for at, each in enumerate(order, 1) if places[each] != at]
    if changes:
        connection.execute(records.update().where(records.c.id == sa.bindparam("key")), changes)


def delete(user: User, collection: Collection, deletion: str) -> Changed:
    """Some of its records, and with the last of them the collection."""
    ours = sa.select(records.c.id).filter_by(collection_id=collection.id)
    with database.read() as connection:
        ids = connection.scalars(ours.order_by(records.c.place).limit(AT_A_TIME)).all()
    count = trash.delete(user, ids, deletion)
    with database.write(user.lock) as connection:
        size = sa.select(tables.collections.c.size).filter_by(id=collection.id)
        if not (left := connection.scalar(size) or 0):
            collections.remove(connection, [collection.id])
    return Changed(count, left, deletion=deletion)


def share(
    user: User,
    collection: Collection,
    *,
    link: bool | None,
    site: bool | None,
    class_ids: Sequence[str] | None,
) -> None:
    """What is None stays as it is. Anybody may stop sharing."""
    if user.class_id and (link or site or class_ids):
        raise Refusal("pupil-cannot-share")
    if site and not collection.is_public and not hosts.caller_is_host():
        raise Refusal("host-shares-with-site")
    for class_id in set(class_ids or ()) - set(sharing(collection).classes):
        membership.require_teacher(class_id, user)
    table, ours = tables.collections, {"collection_id": collection.id}
    change = table.update().filter_by(id=collection.id)
    with database.write(user.lock) as connection:
        if not collections.is_theirs(connection, user.id, collection.id):
            raise Refusal("collection-not-found")
        if link is not None:
            kept = sa.func.coalesce(table.c.link, secrets.token_hex(12))
            connection.execute(change.values(link=kept if link else None))
        if site is not None:
            connection.execute(change, {"is_public": site})
        if class_ids is not None:
            connection.execute(collection_classes.delete().filter_by(**ours))
            for class_id in set(class_ids):
                connection.execute(collection_classes.insert(), ours | {"class_id": class_id})


def sharing(collection: Collection) -> Sharing:
    query = sa.select(collection_classes.c.class_id).filter_by(collection_id=collection.id)
    with database.read() as connection:
        class_ids = sorted(connection.scalars(query))
    link = collection.link and shareable_url(f"/collections/link/{collection.link}")
    return Sharing(link, collection.is_public, class_ids)
