"""Collections, and who may read them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import sqlalchemy as sa
from flask import request

from game.rules import Refusal
from kyquan.accounts.tables import users
from kyquan.accounts.users import User
from kyquan.archive.tables import collection_classes, collections
from kyquan.classes import membership
from kyquan.db import database
from kyquan.web import rate_limits
from kyquan.web.payloads import one_line

MOST_COLLECTIONS, LONGEST_NAME = 2000, 100
LINKS_COOKIE, MOST_LINKS = "collections", 40  # the links that this browser has followed

_has_class = sa.exists().where(collection_classes.c.collection_id == collections.c.id)
_is_shared = collections.c.is_public | collections.c.link.is_not(None) | _has_class


class Collection(NamedTuple):
    id: int
    user_id: int
    name: str
    size: int
    link: str | None
    is_public: bool
    is_shared: bool
    owner_name: str


def held_links() -> list[str]:
    held = request.cookies.get(LINKS_COOKIE, "").split(".")
    return [each for each in held if each.isascii() and each.isalnum()][-MOST_LINKS:]


def shared_with(user: User | None) -> sa.ColumnElement[bool]:
    """The one rule for reading what is somebody else's."""
    ways = [collections.c.is_public == sa.true(), collections.c.link.in_(held_links())]
    if user is None:
        return sa.or_(*ways)
    in_my_classes = sa.select(collection_classes.c.collection_id).where(
        collection_classes.c.class_id.in_(membership.ids_of(user.id))
    )
    return sa.or_(*ways, collections.c.id.in_(in_my_classes)) & (collections.c.user_id != user.id)


def readable_by(user: User | None) -> sa.ColumnElement[bool]:
    return shared_with(user) | (collections.c.user_id == user.id if user else sa.false())


def listed(*which: sa.ColumnElement[bool]) -> list[Collection]:
    """The newest first."""
    columns = collections.c["id", "user_id", "name", "size", "link", "is_public"]
    query: sa.Select[*tuple[Any, ...]] = sa.select(*columns, _is_shared, users.c.name)
    query = query.join_from(collections, users, users.c.id == collections.c.user_id)
    query = query.where(~collections.c.is_played, *which).order_by(collections.c.id.desc())
    with database.read() as connection:
        return [Collection(*row) for row in connection.execute(query)]


def of(user: User) -> list[Collection]:
    return listed(collections.c.user_id == user.id)


def to_read(user: User | None, collection_id: int) -> Collection:
    if not (found := listed(collections.c.id == collection_id, readable_by(user))):
        raise Refusal("collection-not-found")
    return found[0]


def to_change(user: User, collection_id: int) -> Collection:
    if (found := to_read(user, collection_id)).user_id != user.id:
        raise Refusal("not-your-collection")
    return found


def is_theirs(connection: sa.Connection, user_id: int, collection_id: int | None) -> bool:
    own = sa.select(collections.c.id).filter_by(id=collection_id, user_id=user_id, is_played=False)
    return connection.scalar(own) is not None


def tidy_name(name: str) -> str:
    return one_line(name)[:LONGEST_NAME].strip()


def private_called(connection: sa.Connection, user_id: int, name: str) -> int:
    """Found or made. Never a shared one, since whoever only gave a name meant to share nothing."""
    alike = sa.select(collections.c.id).filter_by(user_id=user_id, name=name, is_played=False)
    if found := connection.scalar(alike.where(~_is_shared).order_by(collections.c.id).limit(1)):
        return int(found)
    return create(connection, user_id, name)


def create(connection: sa.Connection, user_id: int, name: str, *, is_public: bool = False) -> int:
    count = sa.select(sa.func.count()).where(collections.c.user_id == user_id)
    if rate_limits.is_full(connection.scalar(count) or 0, MOST_COLLECTIONS):
        raise Refusal("too-many-collections", most=MOST_COLLECTIONS)
    insert = collections.insert().returning(collections.c.id)
    row = {"user_id": user_id, "name": name, "is_public": is_public}
    return int(connection.execute(insert, row).scalar_one())


def remove(connection: sa.Connection, ids: Sequence[int] | sa.Select[int]) -> None:
    """They must be empty."""
    shares = collection_classes.delete().where(collection_classes.c.collection_id.in_(ids))
    connection.execute(shares)
    connection.execute(collections.delete().where(collections.c.id.in_(ids)))
