"""Collections; records packed, and indexed by names and positions; imports in the background."""

from collections import defaultdict
from contextlib import suppress
from typing import Any

import msgspec
import sqlalchemy as sa
from alembic import op

from game.records.record import Record
from game.rules import Refusal
from kyquan.archive import marks, name_index, position_index, shelving

revision = "0016"
down_revision = "0015"

_Key = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
_FIRST_NAME = "Records · Biên bản"  # nobody's language is known here


def _needed(kind: Any, *names: str, **options: Any) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False, **options) for name in names]


def _owner(**options: Any) -> sa.Column[int]:
    return sa.Column("user_id", sa.Integer, sa.ForeignKey("users.id"), nullable=False, **options)


def _numbered(name: str, *columns: Any) -> sa.Table:
    key = sa.Column("id", sa.Integer, primary_key=True)
    return op.create_table(name, key, *columns, sqlite_autoincrement=True)


def upgrade() -> None:
    collections = _create_collections()
    library = _create_library()
    _create_indexes()
    _create_work()
    _move_records(collections, library)
    op.drop_table("records")
    op.execute(
        "INSERT INTO games_to_index (game_id)"
        " SELECT id FROM games WHERE status = 'over' AND plies > 0 ORDER BY active_at"
    )


def _create_collections() -> sa.Table:
    collections = _numbered(
        "collections",
        *_needed(sa.Integer, "user_id", index=True),
        *_needed(sa.Boolean, "is_played", server_default=sa.false()),
        *_needed(sa.Text, "name"),
        *_needed(sa.Integer, "size", server_default="0"),
        sa.Column("link", sa.Text, unique=True),
        *_needed(sa.Boolean, "is_public", server_default=sa.false(), index=True),
    )
    op.create_table(
        "collection_classes",
        sa.Column("collection_id", sa.Integer, sa.ForeignKey("collections.id"), primary_key=True),
        sa.Column("class_id", sa.Text, sa.ForeignKey("classes.id"), primary_key=True, index=True),
    )
    return collections


def _create_library() -> sa.Table:
    library = _numbered(
        "library",
        *_needed(sa.BigInteger, "digest"),
        *_needed(sa.Integer, "user_id", "place", "size", "date"),
        sa.Column("collection_id", sa.Integer, sa.ForeignKey("collections.id"), nullable=False),
        *_needed(sa.SmallInteger, "mark"),
        sa.Column("game_id", sa.Text),
        *_needed(sa.Text, "title", "game", "result"),
        *_needed(_Key, "first_key", "second_key", "event_key", "opening"),
        *_needed(sa.LargeBinary, "packed"),
    )
    for columns in (["user_id", "id"], ["collection_id", "place"], ["digest", "user_id"]):
        op.create_index(None, "library", columns)
    for column in ("first_key", "second_key", "event_key", "opening"):
        op.create_index(None, "library", ["user_id", column])
    op.create_index(None, "library", ["user_id", "date", "id"])
    is_played = sa.text("game_id IS NOT NULL")
    op.create_index(
        None, "library", ["game_id"], sqlite_where=is_played, postgresql_where=is_played
    )
    _numbered(
        "deleted_records",
        _owner(),
        *_needed(sa.BigInteger, "deleted_at", index=True),
        *_needed(sa.Integer, "record_id", "collection_id", "place", "size"),
        *_needed(sa.Text, "deletion", "collection_name", "title"),
        *_needed(sa.LargeBinary, "packed"),
    )
    op.create_index(None, "deleted_records", ["user_id", "deletion", "id", "size"])
    return library


def _create_indexes() -> None:
    op.create_table(
        "name_words",
        *_needed(sa.Integer, "user_id", primary_key=True),
        *_needed(_Key, "word", "name", primary_key=True),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "position_lists",
        *_needed(sa.Integer, "collection_id", primary_key=True),
        *_needed(sa.SmallInteger, "bucket", primary_key=True),
        *_needed(sa.Integer, "shelf", primary_key=True),
        *_needed(sa.LargeBinary, "entries"),
    )
    op.create_table(
        "position_counts",
        *_needed(sa.Integer, "collection_id", primary_key=True),
        *_needed(sa.BigInteger, "key", primary_key=True),
        *_needed(sa.Text, "move", primary_key=True),
        *_needed(sa.SmallInteger, "mark", primary_key=True),
        *_needed(sa.Integer, "games"),
        sqlite_with_rowid=False,
    )


def _create_work() -> None:
    counts = ("tries", "percent", "read", "added", "known", "problems")
    _numbered(
        "imports",
        _owner(index=True),
        *_needed(sa.Text, "name", "language", "state"),
        *_needed(sa.BigInteger, "created_at"),
        *_needed(sa.Integer, *counts, server_default="0"),
        sa.Column("collection_id", sa.Integer),
        sa.Column("due_at", sa.BigInteger, index=True),
        sa.Column("address", sa.Text),
        sa.Column("path", sa.Text),
    )
    op.create_table(
        "import_parts",
        sa.Column("import_id", sa.Integer, sa.ForeignKey("imports.id"), primary_key=True),
        *_needed(sa.Integer, "number", primary_key=True),
        *_needed(sa.LargeBinary, "data"),
    )
    _numbered(
        "import_problems",
        sa.Column("import_id", sa.Integer, sa.ForeignKey("imports.id"), nullable=False, index=True),
        *_needed(sa.Text, "message"),
    )
    _numbered(
        "games_to_index",
        *_needed(sa.Text, "game_id"),
        *_needed(sa.BigInteger, "due_at", server_default="0"),
    )


def _move_records(collections: sa.Table, library: sa.Table) -> None:
    """Each person's go into one collection, and keep their ids."""
    connection, last = op.get_bind(), 0
    homes = {}
    for user_id, size in connection.execute(
        sa.text("SELECT user_id, count(*) FROM records GROUP BY user_id")
    ).all():
        row = {"user_id": user_id, "name": _FIRST_NAME, "size": size}
        homes[user_id] = connection.execute(
            collections.insert().returning(collections.c.id), row
        ).scalar_one()
    batch = sa.text(
        "SELECT records.id, user_id, name, record FROM records JOIN users ON users.id = user_id"
        " WHERE records.id > :id ORDER BY records.id LIMIT 100"
    )
    while rows := connection.execute(batch, {"id": last}).all():
        by_owner = defaultdict[int, list[shelving.Prepared]](list)
        for last, user_id, name, text in rows:
            place = {"id": last, "place": last, "user_id": user_id, "collection_id": homes[user_id]}
            by_owner[user_id].append(_prepared(text, name).having(**place, size=len(text.encode())))
        for user_id, games in by_owner.items():
            ours = [{name: each.row[name] for name in library.c.keys()} for each in games]  # noqa: SIM118
            connection.execute(library.insert(), ours)
            indexed = [
                position_index.Indexed(row["id"], row["mark"], steps) for row, steps in games
            ]
            position_index.add(connection, homes[user_id], indexed)
            name_index.add(connection, user_id, ours)
    _continue_numbering(connection)


def _prepared(text: str, owner_name: str) -> shelving.Prepared:
    with suppress(ValueError, LookupError, Refusal, msgspec.DecodeError):
        record = msgspec.json.decode(text, type=Record)
        return shelving.prepare(record, marks.mark_of(record, owner_name))
    # A damaged row must not keep the site shut. Its text is kept as it is.
    texts = ("title", "game", "result", "first_key", "second_key", "event_key", "opening")
    row = dict.fromkeys(texts, "") | {"digest": 0, "mark": 0, "date": 0, "game_id": None}
    return shelving.Prepared(row | {"packed": text.encode()}, {})


def _continue_numbering(connection: sa.Connection) -> None:
    """So that no deleted record's id is given out again."""
    if connection.dialect.name == "sqlite":
        op.execute("DELETE FROM sqlite_sequence WHERE name = 'library'")
        op.execute("UPDATE sqlite_sequence SET name = 'library' WHERE name = 'records'")
    else:
        op.execute("SELECT setval('library_id_seq', nextval('records_id_seq'), false)")
