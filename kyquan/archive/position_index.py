"""Finds the games of some collections that reached a position.

A row for every position would be slow to write, and several times the size of the games. So each
is an entry of 16 bytes in a list, which holds one bucket of keys for one shelf of 1,024 record ids.
An import appends to one shelf's lists, and a search reads one bucket's.

The first plies are those that many games share. They have buckets of their own and are counted as
they are stored, so the explorer never has to read their lists.
"""

import struct
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

import sqlalchemy as sa

from kyquan.archive.sql import among, upsert
from kyquan.archive.tables import position_counts as counts
from kyquan.archive.tables import position_lists as lists

# Stored rows depend on all of these.
_EARLY_PLIES, _SHELF = 14, 1024
_LATE_BUCKETS, _EARLY_BUCKETS = 1024, 128
_ENTRY = struct.Struct("<6s5sBI")  # the key without its first two bytes, a move, a mark, a record

_ListKey = tuple[int, int]  # bucket and shelf


class Indexed(NamedTuple):
    record_id: int
    mark: int
    steps: dict[bytes, str]  # game.records.positions.steps


class Visit(NamedTuple):
    record_id: int
    move: str  # empty where the game ended
    mark: int


def _late_bucket(key: bytes) -> int:
    return (key[0] << 8 | key[1]) % _LATE_BUCKETS


def _early_bucket(key: bytes) -> int:
    return _LATE_BUCKETS + key[0] % _EARLY_BUCKETS


def _number(key: bytes) -> int:
    return int.from_bytes(key, signed=True)


def _entries(games: Iterable[Indexed]) -> dict[_ListKey, list[bytes]]:
    found, pack = defaultdict[_ListKey, list[bytes]](list), _ENTRY.pack
    for record_id, mark, steps in games:
        shelf = record_id // _SHELF
        for ply, (key, move) in enumerate(steps.items()):
            bucket = _late_bucket(key) if ply >= _EARLY_PLIES else _early_bucket(key)
            found[bucket, shelf].append(pack(key[2:], move.encode(), mark, record_id))
    return found


def _counted(collection_id: int, games: Iterable[Indexed], sign: int) -> list[dict[str, Any]]:
    tally = Counter(
        (key, move[:5], mark)
        for _, mark, steps in games
        for key, move in islice(steps.items(), _EARLY_PLIES)
    )
    return [
        {"collection_id": collection_id, "key": _number(key), "move": move, "mark": mark}
        | {"games": sign * count}
        for (key, move, mark), count in sorted(tally.items())
    ]


def _add_counts(connection: sa.Connection, rows: list[dict[str, Any]]) -> None:
    insert = upsert(connection, counts)
    total = {"games": counts.c.games + insert.excluded.games}
    connection.execute(insert.on_conflict_do_update(counts.primary_key, set_=total), rows)


def add(connection: sa.Connection, collection_id: int, games: Sequence[Indexed]) -> None:
    rows = [
        {"collection_id": collection_id, "bucket": bucket, "shelf": shelf}
        | {"entries": b"".join(entries)}
        for (bucket, shelf), entries in sorted(_entries(games).items())
    ]
    if rows:
        insert = upsert(connection, lists)
        longer = sa.cast(lists.c.entries.op("||")(insert.excluded.entries), sa.LargeBinary)
        append = insert.on_conflict_do_update(lists.primary_key, set_={"entries": longer})
        connection.execute(append, rows)
        _add_counts(connection, _counted(collection_id, games, 1))


def remove(connection: sa.Connection, collection_id: int, games: Sequence[Indexed]) -> None:
    if not (gone := _entries(games)):
        return
    ours, kept = lists.c.collection_id == collection_id, []
    for shelf in {shelf for _, shelf in gone}:
        buckets = among(lists.c.bucket, (bucket for bucket, each in gone if each == shelf))
        taken = lists.delete().where(ours, buckets, lists.c.shelf == shelf).returning(lists)
        for row in connection.execute(taken).mappings().all():
            entries = row["entries"]
            for entry in gone[row["bucket"], shelf]:
                entries = entries.replace(entry, b"", 1)
            kept += [{**row, "entries": entries}] if entries else []
    if kept:
        connection.execute(lists.insert(), kept)
    _add_counts(connection, rows := _counted(collection_id, games, -1))
    spent = counts.delete().filter_by(collection_id=collection_id, games=0)
    connection.execute(spent.where(among(counts.c.key, {row["key"] for row in rows})))


def tally(
    connection: sa.Connection, collection_ids: Sequence[int], key: bytes
) -> Counter[tuple[str, int]]:
    """How many games there are, by the move that followed and their mark."""
    late = _lists(collection_ids, _late_bucket(key))
    found = Counter((each.move, each.mark) for each in _visits(connection, late, key))
    for move, mark, games in connection.execute(_early(collection_ids, key)):
        found[move, mark] += games
    return found


def visits(connection: sa.Connection, collection_ids: Sequence[int], key: bytes) -> Iterator[Visit]:
    """The newest record first. A position that many games share is read as it is wanted."""
    late = sorted(_visits(connection, _lists(collection_ids, _late_bucket(key)), key))
    if connection.execute(_early(collection_ids, key).limit(1)).first():
        early = _lists(collection_ids, _early_bucket(key))
        numbers = early.with_only_columns(lists.c.shelf).distinct().order_by(lists.c.shelf.desc())
        shelves, step = connection.scalars(numbers).all(), 1
        while shelves:
            part, shelves, step = shelves[:step], shelves[step:], 2 * step
            found = list(_visits(connection, early.where(among(lists.c.shelf, part)), key))
            while late and late[-1].record_id >= part[-1] * _SHELF:
                found.append(late.pop())
            yield from sorted(found, reverse=True)
    yield from reversed(late)


def _early(collection_ids: Sequence[int], key: bytes) -> sa.Select[str, int, int]:
    query = sa.select(counts.c.move, counts.c.mark, counts.c.games)
    return query.where(among(counts.c.collection_id, collection_ids), counts.c.key == _number(key))


def _lists(collection_ids: Sequence[int], bucket: int) -> sa.Select[bytes]:
    query = sa.select(lists.c.entries).where(lists.c.bucket == bucket)
    return query.where(among(lists.c.collection_id, collection_ids))


def _visits(connection: sa.Connection, query: sa.Select[bytes], key: bytes) -> Iterator[Visit]:
    entries, wanted = b"".join(connection.scalars(query).all()), key[2:]
    at = entries.find(wanted)
    while at >= 0:
        if at % _ENTRY.size == 0:
            _, move, mark, record_id = _ENTRY.unpack_from(entries, at)
            yield Visit(record_id, move.rstrip(b"\0").decode(), mark)
        at = entries.find(wanted, at + 1)
