"""Times are milliseconds since 1970. A `user_id` may be SITE, so it is no foreign key."""

import sqlalchemy as sa

from kyquan.db.database import metadata

SITE = 0  # owns the list of public games

# In the order of its bytes, so that a range finds the words with some beginning.
_Key = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")

collections = sa.Table(
    "collections",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("user_id", sa.Integer, nullable=False, index=True),
    # A person has one such for their finished games. Its name is theirs when those were indexed.
    sa.Column("is_played", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("size", sa.Integer, nullable=False, server_default="0"),  # in records
    sa.Column("link", sa.Text, unique=True),
    sa.Column("is_public", sa.Boolean, nullable=False, server_default=sa.false(), index=True),
    sqlite_autoincrement=True,
)

collection_classes = sa.Table(
    "collection_classes",
    metadata,
    sa.Column("collection_id", sa.ForeignKey("collections.id"), primary_key=True),
    sa.Column("class_id", sa.ForeignKey("classes.id"), primary_key=True, index=True),
)

_SEARCHED = ("first_key", "second_key", "event_key", "opening")

# Imported games, saved analyses, and the moves of games played here. They touch no rating.
records = sa.Table(
    "library",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("user_id", sa.Integer, nullable=False),
    sa.Column("collection_id", sa.ForeignKey("collections.id"), nullable=False),
    sa.Column("place", sa.Integer, nullable=False),  # rises through its collection, with gaps
    sa.Column("title", sa.Text, nullable=False),
    sa.Column("game_id", sa.Text),  # if it stands for a game that was played here
    sa.Column("digest", sa.BigInteger, nullable=False),  # so that a second import adds nothing
    sa.Column("size", sa.Integer, nullable=False),  # as the quota counts it
    sa.Column("mark", sa.SmallInteger, nullable=False),  # see marks.py
    # game.records.facts
    sa.Column("game", sa.Text, nullable=False),
    sa.Column("result", sa.Text, nullable=False),
    sa.Column("first_key", _Key, nullable=False),
    sa.Column("second_key", _Key, nullable=False),
    sa.Column("event_key", _Key, nullable=False),
    sa.Column("date", sa.Integer, nullable=False),
    sa.Column("opening", _Key, nullable=False),
    sa.Column("packed", sa.LargeBinary, nullable=False),  # game.records.packing
    sa.Index(None, "user_id", "id"),
    sa.Index(None, "collection_id", "place"),
    sa.Index(None, "digest", "user_id"),
    sa.Index(
        None,
        "game_id",
        sqlite_where=sa.text("game_id IS NOT NULL"),
        postgresql_where=sa.text("game_id IS NOT NULL"),
    ),
    sa.Index(None, "user_id", "date", "id"),
    *(sa.Index(None, "user_id", column) for column in _SEARCHED),
    sqlite_autoincrement=True,
)

# Each name in a person's records, under each of its words. An event's is under the empty word.
name_words = sa.Table(
    "name_words",
    metadata,
    sa.Column("user_id", sa.Integer, primary_key=True),
    sa.Column("word", _Key, primary_key=True),
    sa.Column("name", _Key, primary_key=True),
    sqlite_with_rowid=False,
)

# The position index, which position_index.py explains.
position_lists = sa.Table(
    "position_lists",
    metadata,
    sa.Column("collection_id", sa.Integer, primary_key=True),
    sa.Column("bucket", sa.SmallInteger, primary_key=True),
    sa.Column("shelf", sa.Integer, primary_key=True),
    sa.Column("entries", sa.LargeBinary, nullable=False),
)

position_counts = sa.Table(
    "position_counts",
    metadata,
    sa.Column("collection_id", sa.Integer, primary_key=True),
    sa.Column("key", sa.BigInteger, primary_key=True),
    sa.Column("move", sa.Text, primary_key=True),
    sa.Column("mark", sa.SmallInteger, primary_key=True),
    sa.Column("games", sa.Integer, nullable=False),
    sqlite_with_rowid=False,
)

# What can still be brought back.
deleted_records = sa.Table(
    "deleted_records",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("user_id", sa.ForeignKey("users.id"), nullable=False),
    sa.Column("deletion", sa.Text, nullable=False),  # the same for those deleted together
    sa.Column("deleted_at", sa.BigInteger, nullable=False, index=True),
    sa.Column("record_id", sa.Integer, nullable=False, index=True),
    sa.Column("collection_id", sa.Integer, nullable=False),
    sa.Column("collection_name", sa.Text, nullable=False),
    sa.Column("place", sa.Integer, nullable=False),
    sa.Column("title", sa.Text, nullable=False),
    sa.Column("size", sa.Integer, nullable=False),
    sa.Column("packed", sa.LargeBinary, nullable=False),
    sa.Index(None, "user_id", "deletion", "id", "size"),
    sqlite_autoincrement=True,
)

# The size of each person's records. Adding it up for every game would slow a large import.
record_usage = sa.Table(
    "record_usage",
    metadata,
    sa.Column("user_id", sa.ForeignKey("users.id"), primary_key=True),
    sa.Column("size", sa.BigInteger, nullable=False),
)
