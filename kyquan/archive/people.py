"""What becomes of records when a person logs in or leaves, or a class does."""

import sqlalchemy as sa
from flask import Response, after_this_request

from kyquan.accounts.signals import GuestLoggedIn, PersonDeleted, PersonLeaving
from kyquan.archive import collections, name_index, quota, shelving, store, tables
from kyquan.archive.tables import deleted_records, position_counts, position_lists, records
from kyquan.classes.signals import ChangingHands, ClassDeleted, TeacherRemoved
from kyquan.db import database


def hand_over(login: GuestLoggedIn) -> None:
    """Even past the account's quota, since the guest cannot come back for them.

    A game that the account has already is dropped, unless it has a title or is shared.
    """
    guest, account = login.guest.id, login.account.id
    locks, other = (login.guest.lock, login.account.lock), records.alias()
    imported = (records.c.user_id == guest) & records.c.game_id.is_(None)
    is_theirs = sa.exists().where(
        other.c.digest == records.c.digest, other.c.user_id == account, other.c.game_id.is_(None)
    )
    home = tables.collections.c
    is_only_a_double = is_theirs & (records.c.title == "") & home.link.is_(None)
    query = sa.select(records.c.id).join(tables.collections).where(imported, is_only_a_double)
    with database.read() as connection:
        doubles = connection.scalars(query).all()
    for start in range(0, len(doubles), store.BATCH):
        which = shelving.owned(guest, doubles[start : start + store.BATCH])
        with database.read() as connection:
            replayed = shelving.replay(connection, which)
        with database.write(*locks) as connection:
            taken = shelving.unshelve(connection, which, replayed)
            quota.count(connection, guest, -store.size_of(taken))
    with database.write(*locks) as connection:
        made = tables.collections.update().filter_by(user_id=guest, is_played=False)
        moved = {"user_id": account}
        connection.execute(made, moved)
        connection.execute(records.update().where(imported), moved)
        connection.execute(deleted_records.update().filter_by(user_id=guest), moved)
        name_index.hand_over(connection, guest, account)
        quota.count(connection, account, quota.clear(connection, guest))


def _belongings(user_id: int) -> list[tuple[sa.Table, sa.ColumnElement[bool]]]:
    by_owner = (records, deleted_records, tables.name_words)
    return [
        *(
            (table, table.c.collection_id.in_(_collections_of(user_id)))
            for table in (position_lists, position_counts)
        ),
        *((table, table.c.user_id == user_id) for table in by_owner),
    ]


def _collections_of(user_id: int) -> sa.Select[int]:
    return sa.select(tables.collections.c.id).filter_by(user_id=user_id)


def delete_all(leaving: PersonLeaving) -> None:
    for table, which in _belongings(leaving.user.id):
        database.delete_in_batches(table, which, 500)


def forget(deleted: PersonDeleted) -> None:
    user, connection = deleted
    for table, which in _belongings(user.id):
        connection.execute(table.delete().where(which))
    collections.remove(connection, _collections_of(user.id))
    quota.clear(connection, user.id)


def stop_sharing(deleted: ClassDeleted) -> None:
    shares = tables.collection_classes.delete().filter_by(class_id=deleted.class_id)
    deleted.connection.execute(shares)


def stop_sharing_theirs(removed: TeacherRemoved) -> None:
    """Or they could still put things before the pupils, and no other teacher could stop it."""
    shares = tables.collection_classes
    theirs = shares.c.collection_id.in_(_collections_of(removed.user_id))
    removed.connection.execute(shares.delete().where(theirs, shares.c.class_id == removed.class_id))


def forget_links(_changing: ChangingHands) -> None:
    @after_this_request
    def drop(response: Response) -> Response:
        response.delete_cookie(collections.LINKS_COOKIE)
        return response
