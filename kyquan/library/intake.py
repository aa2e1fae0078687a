"""Takes a file's games in, a batch at a time, so that memory does not grow with the file."""

import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import sqlalchemy as sa

from game.records.record import Problem, Reading
from game.rules import Refusal
from kyquan.accounts.tables import users
from kyquan.accounts.users import User
from kyquan.archive import collections, played, shelving, store
from kyquan.archive.shelving import Prepared
from kyquan.web.problems import describe

# A batch is one transaction, and on SQLite every move waits for it.
_MOST_GAMES, _MOST_BYTES, _MOST_SECONDS = 250, 1_000_000, 2


@dataclass
class Batch:
    read: int = 0
    games: list[Prepared] = field(default_factory=list)
    played: list[str] = field(default_factory=list)  # the person's own games, exported from here
    messages: list[str] = field(default_factory=list)


def batches(user: User, readings: Iterable[Reading]) -> Iterator[Batch]:
    batch, size, began = Batch(), 0, time.monotonic()
    for number, record, problems in readings:
        batch.read += 1
        # A game whose very first move is wrong has nothing worth keeping.
        if record and (record.plies or not problems):
            try:
                if game_id := played.exported_as(record, user.id):
                    batch.played.append(game_id)
                else:
                    batch.games.append(store.prepare(user, record))
                    size += batch.games[-1].row["size"]
            except Refusal as refusal:
                problems.append(Problem(refusal))
        batch.messages += (describe(number, problem) for problem in problems)
        is_full = max(len(batch.games), len(batch.messages)) >= _MOST_GAMES or size > _MOST_BYTES
        if is_full or time.monotonic() - began > _MOST_SECONDS:
            yield batch
            batch, size, began = Batch(), 0, time.monotonic()
    yield batch


def keep(
    connection: sa.Connection, user: User, collection_id: int | None, name: str, new: list[Prepared]
) -> int | None:
    """Returns the collection, which is made once there is something to put in it."""
    if not new:
        return collection_id
    if connection.scalar(sa.select(users.c.is_deleted).filter_by(id=user.id)):
        raise Refusal("account-deleted")
    if not (collection_id and collections.is_theirs(connection, user.id, collection_id)):
        collection_id = collections.private_called(connection, user.id, name)
    shelving.shelve(connection, user.id, collection_id, new)
    return collection_id
