"""Friends and blocks. A block works both ways, whoever made it."""

from collections.abc import Collection

import sqlalchemy as sa

from game.rules import Refusal
from kyquan.accounts.signals import GuestLoggedIn, PersonDeleted
from kyquan.accounts.users import User
from kyquan.db import database
from kyquan.feature import publish
from kyquan.people.signals import Blocked
from kyquan.people.tables import relations
from kyquan.people.views import Relation
from kyquan.play.signals import AskingRematch, Joining
from kyquan.web import rate_limits

MOST_IN_A_LIST = 200


def apart_from(user_id: int) -> sa.CompoundSelect[int]:
    """The ids of those whom a person has blocked, and of those who have blocked them."""
    is_block = relations.c.kind == "blocked"
    return sa.union_all(
        sa.select(relations.c.other_id).where(is_block, relations.c.user_id == user_id),
        sa.select(relations.c.user_id).where(is_block, relations.c.other_id == user_id),
    )


def kept_from(user_id: int) -> set[int]:
    with database.read() as connection:
        return set(connection.scalars(apart_from(user_id)))


def blocks_among(user_ids: Collection[int]) -> set[frozenset[int | None]]:
    ends = relations.c.user_id, relations.c.other_id
    query = sa.select(*ends).filter_by(kind="blocked").where(*(end.in_(user_ids) for end in ends))
    with database.read() as connection:
        return set(map(frozenset, connection.execute(query)))


def refuse_if_apart(connection: sa.Connection, user_id: int, other_id: int) -> None:
    if other_id in connection.scalars(apart_from(user_id)).all():
        raise Refusal("kept-apart")


def made_by(user_id: int | None) -> dict[int, Relation]:
    query = sa.select(relations.c.other_id, relations.c.kind).filter_by(user_id=user_id)
    with database.read() as connection:
        return {row.other_id: row.kind for row in connection.execute(query)}


def relate(user: User, other: User, kind: Relation) -> None:
    if user.id == other.id:
        raise Refusal("not-yourself")
    rate_limits.spend("relation", user.id)
    key = {"user_id": user.id, "other_id": other.id}
    size = sa.select(sa.func.count()).select_from(relations).filter_by(user_id=user.id, kind=kind)
    with database.write(user.lock, other.lock) as connection:
        connection.execute(relations.delete().filter_by(**key))
        if kind != "none":
            if rate_limits.is_full(connection.execute(size).scalar_one(), MOST_IN_A_LIST):
                raise Refusal("list-full", most=MOST_IN_A_LIST)
            connection.execute(relations.insert(), key | {"kind": kind})
    if kind == "blocked":
        publish(Blocked(user, other))


def guard_game(asking: Joining | AskingRematch) -> None:
    with database.read() as connection:
        for player in filter(None, asking.game.players):
            refuse_if_apart(connection, asking.user.id, player.id)


def hand_over(login: GuestLoggedIn) -> None:
    """Both ways, so that logging in sheds no block. Of two relations, a block wins."""
    guest, account = login.guest.id, login.account.id
    with database.write(login.guest.lock, login.account.lock) as connection:
        for row in connection.execute(relations.select().where(_involving(guest))).all():
            ends = (account if each == guest else each for each in (row.user_id, row.other_id))
            key = dict(zip(("user_id", "other_id"), ends, strict=True))
            kind = connection.scalar(sa.select(relations.c.kind).filter_by(**key))
            if key["user_id"] != key["other_id"] and kind != "blocked":
                connection.execute(relations.delete().filter_by(**key))
                connection.execute(relations.insert(), key | {"kind": row.kind})
        connection.execute(relations.delete().where(_involving(guest)))


def forget(deleted: PersonDeleted) -> None:
    deleted.connection.execute(relations.delete().where(_involving(deleted.user.id)))


def _involving(user_id: int) -> sa.ColumnElement[bool]:
    return (relations.c.user_id == user_id) | (relations.c.other_id == user_id)
