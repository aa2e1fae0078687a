"""Times are milliseconds since 1970."""

import sqlalchemy as sa

from kyquan.db.database import metadata

_FILTERED = ("game", "result", "is_public", "is_rated")

games = sa.Table(
    "games",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("game", sa.Text, nullable=False),
    sa.Column("created_at", sa.BigInteger, nullable=False),
    sa.Column("is_public", sa.Boolean, nullable=False),
    sa.Column("is_quick", sa.Boolean, nullable=False),  # opened by quick pairing
    sa.Column("rematch_id", sa.Text),
    # Shown instead of the players' own names: those on a tournament's list.
    sa.Column("first_alias", sa.Text),
    sa.Column("second_alias", sa.Text),
    # These repeat parts of `match`, so that they can be queried.
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("status", sa.Text, nullable=False),
    sa.Column("result", sa.Text, nullable=False),
    sa.Column("is_rated", sa.Boolean, nullable=False),
    sa.Column("days", sa.Integer),
    sa.Column("awaited_id", sa.Integer),
    sa.Column("plies", sa.Integer, nullable=False),
    sa.Column("first_id", sa.ForeignKey("users.id")),
    sa.Column("second_id", sa.ForeignKey("users.id")),
    sa.Column("active_at", sa.BigInteger, nullable=False),
    sa.Column("due_at", sa.BigInteger, index=True),
    # When the computer should act. Claiming the turn moves it on, which makes it a lease.
    sa.Column("computer_due_at", sa.BigInteger, index=True),
    sa.Column("match", sa.Text, nullable=False),  # a game.match.match.Match, as JSON
    # A person's games, with all that a profile filters or counts them by.
    sa.Index("ix_games_of_first", "first_id", "status", "created_at", "second_id", *_FILTERED),
    sa.Index("ix_games_of_second", "second_id", "status", "created_at", "first_id", *_FILTERED),
    sa.Index(None, "status", "is_public", "created_at"),
)

# What a player of a slow game has written for themselves.
game_notes = sa.Table(
    "game_notes",
    metadata,
    sa.Column("user_id", sa.ForeignKey("users.id"), primary_key=True),
    sa.Column("game_id", sa.Text, primary_key=True),
    sa.Column("text", sa.Text, nullable=False),
)

# One row: when a server was last known to be running.
heartbeat = sa.Table(
    "heartbeat",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("at", sa.BigInteger, nullable=False),
)
