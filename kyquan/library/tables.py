"""Times are milliseconds since 1970."""

import sqlalchemy as sa

from kyquan.db.database import metadata

imports = sa.Table(
    "imports",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("user_id", sa.ForeignKey("users.id"), nullable=False, index=True),
    sa.Column("name", sa.Text, nullable=False),  # of its collection
    sa.Column("collection_id", sa.Integer),
    sa.Column("language", sa.Text, nullable=False),  # of its messages
    sa.Column("address", sa.Text),  # that sent it, until it ends
    sa.Column("created_at", sa.BigInteger, nullable=False),
    sa.Column("state", sa.Text, nullable=False),
    # When to take it up again. Working on it moves this on, which makes it a lease.
    sa.Column("due_at", sa.BigInteger, index=True),
    # Those that have failed since it last got further.
    sa.Column("tries", sa.Integer, nullable=False, server_default="0"),
    *(
        sa.Column(name, sa.Integer, nullable=False, server_default="0")
        for name in ("percent", "read", "added", "known", "problems")
    ),
    sa.Column("path", sa.Text),  # of the last game's page
    sqlite_autoincrement=True,
)

# The file waits here, where a restart keeps it and any server can read it.
import_parts = sa.Table(
    "import_parts",
    metadata,
    sa.Column("import_id", sa.ForeignKey("imports.id"), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("data", sa.LargeBinary, nullable=False),
)

import_problems = sa.Table(
    "import_problems",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("import_id", sa.ForeignKey("imports.id"), nullable=False, index=True),
    sa.Column("message", sa.Text, nullable=False),
    sqlite_autoincrement=True,
)

# Finished games that are not in the library yet, or whose players have changed since.
games_to_index = sa.Table(
    "games_to_index",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("game_id", sa.Text, nullable=False),
    sa.Column("due_at", sa.BigInteger, nullable=False, server_default="0"),  # a lease
    sqlite_autoincrement=True,
)
