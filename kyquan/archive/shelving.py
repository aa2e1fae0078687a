"""Puts records into the tables and takes them out, keeping every index and count in step.

The caller holds the owner's lock. Replaying a game is slow, so `prepare` comes before that.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import msgspec
import sqlalchemy as sa

from game.records import packing, positions
from game.records.facts import facts_of
from game.records.identity import fingerprint
from game.records.record import Record
from game.rules import Refusal
from kyquan.archive import name_index, position_index
from kyquan.archive.position_index import Indexed
from kyquan.archive.sql import among
from kyquan.archive.tables import collections, records

Row = Mapping[Any, Any]
Steps = dict[bytes, str]


class Prepared(NamedTuple):
    row: dict[str, Any]
    steps: Steps

    def having(self, **columns: Any) -> "Prepared":
        return Prepared(self.row | columns, self.steps)


def prepare(record: Record, mark: int) -> Prepared:
    steps = positions.steps(record)
    row = facts_of(record) | {
        "title": "",
        "game_id": None,
        "digest": int.from_bytes(bytes.fromhex(fingerprint(record))[:8], signed=True),
        "size": len(msgspec.json.encode(record)),  # about what it takes with its positions
        "mark": mark,
        "opening": positions.opening_in(record.game, steps),
        "packed": packing.pack(record),
    }
    return Prepared(row, steps)


def steps_in(packed: bytes) -> Steps:
    try:
        return positions.steps(packing.unpack(packed))
    except Refusal:  # a damaged record can still be deleted
        return {}


def shelve(
    connection: sa.Connection, user_id: int, collection_id: int, games: Sequence[Prepared]
) -> list[int]:
    """Their ids. Those that bring no `id` or `place` get a new one, and go to the end."""
    if not games:
        return []
    places = sa.select(sa.func.max(records.c.place)).filter_by(collection_id=collection_id)
    last = max(connection.scalar(places) or 0, *(each.row.get("place", 0) for each in games))
    home = {"user_id": user_id, "collection_id": collection_id}
    rows = [{"place": last + at} | each.row | home for at, each in enumerate(games, start=1)]
    if old := [row for row in rows if "id" in row]:
        connection.execute(records.insert(), old)
    if new := {row["place"]: row for row in rows if "id" not in row}:
        insert = records.insert().returning(records.c.place, records.c.id)
        for place, record_id in connection.execute(insert, list(new.values())).all():
            new[place]["id"] = record_id
    pairs = zip(rows, games, strict=True)
    indexed = [Indexed(row["id"], row["mark"], each.steps) for row, each in pairs]
    position_index.add(connection, collection_id, indexed)
    name_index.add(connection, user_id, rows)
    _count(connection, collection_id, len(rows))
    return [row["id"] for row in rows]


def unshelve(
    connection: sa.Connection, which: sa.ColumnElement[bool], replayed: Mapping[bytes, Steps]
) -> list[Prepared]:
    """What was taken out, in its order. `replayed` has the steps that are known, by `packed`."""
    found = connection.execute(records.delete().where(which).returning(records)).mappings()
    taken = [
        Prepared(dict(row), replayed.get(row["packed"]) or steps_in(row["packed"]))
        for row in sorted(found, key=lambda row: (row["collection_id"], row["place"]))
    ]
    by_home = defaultdict[tuple[int, int], list[Prepared]](list)
    for each in taken:
        by_home[each.row["user_id"], each.row["collection_id"]].append(each)
    for (user_id, collection_id), games in by_home.items():
        indexed = [Indexed(row["id"], row["mark"], steps) for row, steps in games]
        position_index.remove(connection, collection_id, indexed)
        name_index.remove(connection, user_id, (each.row for each in games))
        _count(connection, collection_id, -len(games))
    return taken


def replay(connection: sa.Connection, which: sa.ColumnElement[bool]) -> dict[bytes, Steps]:
    found = connection.scalars(sa.select(records.c.packed).where(which)).all()
    return {packed: steps_in(packed) for packed in found}


def owned(user_id: int, ids: Sequence[int]) -> sa.ColumnElement[bool]:
    """Those of these records that a person may change."""
    return among(records.c.id, ids) & (records.c.user_id == user_id) & records.c.game_id.is_(None)


def _count(connection: sa.Connection, collection_id: int, change: int) -> None:
    grown = collections.update().filter_by(id=collection_id)
    connection.execute(grown.values(size=collections.c.size + change))
