"""Copies of records, their size and fingerprints; deleted accounts; reviews that fail."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column(
        "users", sa.Column("is_deleted", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.execute(
        "UPDATE users SET is_deleted = true WHERE name = '?' AND login_key IS NULL"
        " AND id NOT IN (SELECT user_id FROM sessions)"
    )
    op.add_column("reviews", sa.Column("failures", sa.Integer, nullable=False, server_default="0"))
    _allow_copies()
    usage = op.create_table(
        "record_usage",
        sa.Column("user_id", sa.Integer, sa.ForeignKey("users.id"), primary_key=True),
        sa.Column("size", sa.BigInteger, nullable=False),
    )
    sizes = _fingerprint_records()
    op.bulk_insert(usage, [{"user_id": user, "size": size} for user, size in sizes.items()])


def _allow_copies() -> None:
    connection = op.get_bind()
    is_sqlite = connection.dialect.name == "sqlite"
    numbering = "SELECT seq FROM sqlite_sequence WHERE name = 'records'"
    last_id = connection.scalar(sa.text(numbering)) if is_sqlite else None
    with op.batch_alter_table("records", table_kwargs={"sqlite_autoincrement": True}) as table:
        table.drop_constraint("uq_records_user_id_digest", type_="unique")
    if last_id:  # SQLite has copied the table, and would give a deleted record's id out again
        op.execute("DELETE FROM sqlite_sequence WHERE name = 'records'")
        connection.execute(
            sa.text("INSERT INTO sqlite_sequence VALUES ('records', :id)"), {"id": last_id}
        )
    op.create_index(None, "records", ["user_id", "digest"])


def _fingerprint_records() -> Counter[int]:
    """Returns the size of each person's records."""
    connection, sizes, last = op.get_bind(), Counter[int](), 0
    batch = sa.text("SELECT id, user_id, record FROM records WHERE id > :id ORDER BY id LIMIT 200")
    update = sa.text("UPDATE records SET digest = :digest WHERE id = :id")
    while rows := connection.execute(batch, {"id": last}).all():
        for last, user_id, text in rows:
            sizes[user_id] += len(text.encode())
            with suppress(ValueError, LookupError):  # a damaged row must not keep the site shut
                connection.execute(update, {"id": last, "digest": _fingerprint(json.loads(text))})
    return sizes


def _fingerprint(record: dict[str, Any]) -> str:
    tags = [
        f"{name}={value}" for name, value in record["tags"].items() if re.search(r"[^?.\s]", value)
    ]
    parts = [
        record["game"],
        record["start_fen"],
        record["result"],
        *sorted(tags),
        record["comment"],
    ]
    words = " ".join([*parts, *_words(record["plies"])]).replace("｝", "}").split()
    return hashlib.sha256(" ".join(words).encode(errors="replace")).hexdigest()


def _words(line: list[dict[str, Any]]) -> Iterator[str]:
    for ply in line:
        glyphs = [f"${each}" for each in ply["glyphs"]]
        yield from (ply["comment_before"], ply["move"], *glyphs, ply["comment"])
        for variation in ply["variations"]:
            yield from ("(", *_words(variation), ")")
