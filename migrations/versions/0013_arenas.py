"""Arenas, who is in them, and their games."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.create_table(
        "arenas",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column(
            "organiser_id", sa.Integer, sa.ForeignKey("users.id"), nullable=False, index=True
        ),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("started_at", sa.BigInteger),
        sa.Column("resumed_at", sa.BigInteger),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("phase", sa.Text, nullable=False, index=True),
        sa.Column("arena", sa.Text, nullable=False),
    )
    op.create_table(
        "arena_users",
        sa.Column("arena_id", sa.Text, sa.ForeignKey("arenas.id"), primary_key=True),
        sa.Column("user_id", sa.Integer, sa.ForeignKey("users.id"), primary_key=True, index=True),
    )
    op.create_table(
        "arena_games",
        sa.Column("game_id", sa.Text, sa.ForeignKey("games.id"), primary_key=True),
        sa.Column("arena_id", sa.Text, sa.ForeignKey("arenas.id"), nullable=False, index=True),
        sa.Column("is_live", sa.Boolean, nullable=False, index=True),
        sa.Column("first_player", sa.Integer, nullable=False),
        sa.Column("second_player", sa.Integer, nullable=False),
        sa.Column("first_score", sa.Integer),
        sa.Column("second_score", sa.Integer),
    )
