"""Loading and saving arenas."""

from dataclasses import dataclass
from functools import lru_cache

import msgspec
import sqlalchemy as sa

from game.arena.arena import Arena
from game.rules import Refusal
from kyquan.arenas.tables import arena_games, arena_users, arenas
from kyquan.db import database
from kyquan.web.codes import is_code, random_code

TAG = "arena-"  # before an arena's code, in the `tournament_id` of its games
_CODE_LENGTH = 5  # a tournament's has six, so one box can take either
_BY_ID = arenas.select().where(arenas.c.id == sa.bindparam("arena_id"))


@dataclass(frozen=True)
class StoredArena:
    id: str
    organiser_id: int
    created_at: int
    started_at: int | None
    version: int
    arena: Arena

    def time(self, now: int) -> int:
        """On the arena's own clock."""
        return 0 if self.started_at is None else max(now - self.started_at, 0)


def lock(arena_id: str) -> str:
    """The end of a game takes it after its players' locks, so never take theirs after it."""
    return f"arena {arena_id}"


def find(connection: sa.Connection, arena_id: str) -> StoredArena | None:
    if not (
        is_code(arena_id) and (row := connection.execute(_BY_ID, {"arena_id": arena_id}).first())
    ):
        return None
    arena = _decoded(row.arena)
    return StoredArena(row.id, row.organiser_id, row.created_at, row.started_at, row.version, arena)


def exists(arena_id: str) -> bool:
    with database.read() as connection:
        return find(connection, arena_id) is not None


def load(arena_id: str) -> StoredArena:
    with database.read() as connection:
        return load_in(connection, arena_id)


def load_in(connection: sa.Connection, arena_id: str) -> StoredArena:
    if (stored := find(connection, arena_id)) is None:
        raise Refusal("arena-not-found")
    return stored


def ids(*conditions: sa.ColumnElement[bool]) -> list[str]:
    """The newest first."""
    query = sa.select(arenas.c.id).where(*conditions)
    with database.read() as connection:
        return list(connection.scalars(query.order_by(arenas.c.created_at.desc(), arenas.c.id)))


def count(connection: sa.Connection, **equal: object) -> int:
    query = sa.select(sa.func.count()).select_from(arenas).filter_by(**equal)
    return connection.execute(query).scalar_one()


def entered_by(user_id: int) -> sa.ColumnElement[bool]:
    return arenas.c.id.in_(sa.select(arena_users.c.arena_id).filter_by(user_id=user_id))


def insert(connection: sa.Connection, organiser_id: int, arena: Arena, now: int) -> str:
    while True:
        arena_id = random_code(_CODE_LENGTH)
        database.lock(connection, lock(arena_id))
        if not count(connection, id=arena_id):
            break
    row = {"id": arena_id, "organiser_id": organiser_id, "created_at": now, "version": 0}
    connection.execute(arenas.insert(), row | _columns(arena))
    return arena_id


def save(connection: sa.Connection, loaded: StoredArena, arena: Arena, now: int) -> None:
    """Under the arena's lock."""
    values: dict[str, object] = {"version": arenas.c.version + 1, **_columns(arena)}
    if loaded.started_at is None and arena.phase != "open":
        values |= {"started_at": now, "resumed_at": now}
    connection.execute(arenas.update().filter_by(id=loaded.id).values(values))
    before, after = (
        {player.user_id for player in each.players if player.user_id}
        for each in (loaded.arena, arena)
    )
    for user_id in before - after:
        connection.execute(arena_users.delete().filter_by(arena_id=loaded.id, user_id=user_id))
    for user_id in after - before:
        connection.execute(arena_users.insert(), {"arena_id": loaded.id, "user_id": user_id})


def delete(connection: sa.Connection, arena_id: str) -> None:
    for table in (arena_games, arena_users):
        connection.execute(table.delete().filter_by(arena_id=arena_id))
    connection.execute(arenas.delete().filter_by(id=arena_id))


def _columns(arena: Arena) -> dict[str, object]:
    return {"phase": arena.phase, "arena": msgspec.json.encode(arena).decode()}


@lru_cache(maxsize=32)  # every phone in the room asks for the same one
def _decoded(text: str) -> Arena:
    return msgspec.json.decode(text, type=Arena)
