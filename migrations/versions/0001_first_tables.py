"""Users, games, chat and ratings."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _required(name: str, *kind: Any) -> sa.Column[Any]:
    return sa.Column(name, *kind, nullable=False)


def upgrade() -> None:
    op.create_table(
        "users",
        sa.Column("id", sa.Integer, primary_key=True),
        _required("name", sa.Text),
        sa.Column("login_key", sa.Text, unique=True),
        sa.Column("password_hash", sa.Text),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "sessions",
        sa.Column("token", sa.Text, primary_key=True),
        _required("user_id", sa.Integer, sa.ForeignKey("users.id")),
        sa.Index("ix_sessions_user_id", "user_id"),
    )
    op.create_table(
        "games",
        sa.Column("id", sa.Text, primary_key=True),
        _required("game", sa.Text),
        _required("created_at", sa.BigInteger),
        _required("is_public", sa.Boolean),
        _required("is_quick", sa.Boolean),
        sa.Column("rematch_id", sa.Text),
        _required("version", sa.Integer),
        _required("status", sa.Text),
        _required("result", sa.Text),
        _required("is_rated", sa.Boolean),
        _required("plies", sa.Integer),
        sa.Column("first_id", sa.Integer, sa.ForeignKey("users.id")),
        sa.Column("second_id", sa.Integer, sa.ForeignKey("users.id")),
        _required("active_at", sa.BigInteger),
        sa.Column("due_at", sa.BigInteger, index=True),
        sa.Column("computer_due_at", sa.BigInteger, index=True),
        _required("match", sa.Text),
        sa.Index("ix_games_first_id_created_at", "first_id", "created_at"),
        sa.Index("ix_games_second_id_created_at", "second_id", "created_at"),
        sa.Index("ix_games_status_is_public", "status", "is_public"),
    )
    op.create_table(
        "heartbeat", sa.Column("id", sa.Integer, primary_key=True), _required("at", sa.BigInteger)
    )
    op.create_table(
        "chat_messages",
        sa.Column("id", sa.Integer, primary_key=True),
        _required("game_id", sa.Text, sa.ForeignKey("games.id")),
        _required("user_id", sa.Integer, sa.ForeignKey("users.id")),
        _required("audience", sa.Text),
        _required("text", sa.Text),
        sa.Index("ix_chat_messages_game_id", "game_id"),
    )
    op.create_table(
        "ratings",
        sa.Column("user_id", sa.Integer, sa.ForeignKey("users.id"), primary_key=True),
        sa.Column("game", sa.Text, primary_key=True),
        _required("value", sa.Double),
        _required("deviation", sa.Double),
        _required("volatility", sa.Double),
        _required("games", sa.Integer),
        _required("played_at", sa.BigInteger),
    )
    op.create_table(
        "rating_history",
        sa.Column("user_id", sa.Integer, sa.ForeignKey("users.id"), primary_key=True),
        sa.Column("game_id", sa.Text, primary_key=True),
        _required("game", sa.Text),
        _required("value", sa.Integer),
        _required("played_at", sa.BigInteger),
    )
