"""Puzzles, players' attempts and ratings, and missed wins."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "puzzles",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("fen", sa.Text, nullable=False),
        sa.Column("lead_in", sa.Text, nullable=False),
        sa.Column("solution", sa.Text, nullable=False),
        sa.Column("also_good", sa.Text, nullable=False),
        sa.Column("themes", sa.Text, nullable=False),
        sa.Column("rating", sa.Double, nullable=False),
        sa.Column("deviation", sa.Double, nullable=False),
        sa.Column("plays", sa.Integer, nullable=False),
    )
    op.create_table(
        "puzzle_shelves",
        sa.Column("puzzle_id", sa.Text, sa.ForeignKey("puzzles.id"), primary_key=True),
        sa.Column("theme", sa.Text, primary_key=True),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("rating", sa.Integer, nullable=False),
        sa.Index(None, "game", "theme", "rating", "puzzle_id"),
    )
    op.create_table(
        "missed_wins",
        sa.Column("puzzle_id", sa.Text, sa.ForeignKey("puzzles.id"), primary_key=True),
        sa.Column("user_id", sa.Integer, sa.ForeignKey("users.id"), nullable=False, index=True),
        sa.Column("game_id", sa.Text, nullable=False),
        sa.Column("ply", sa.Integer, nullable=False),
        sa.Column("is_solved", sa.Boolean, nullable=False),
        sa.Column("tried_at", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "puzzle_attempts",
        sa.Column("user_id", sa.Integer, sa.ForeignKey("users.id"), primary_key=True),
        sa.Column("puzzle_id", sa.Text, sa.ForeignKey("puzzles.id"), primary_key=True),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("result", sa.Text, nullable=False),
        sa.Column("rating", sa.Integer, nullable=False),
        sa.Column("change", sa.Integer, nullable=False),
        sa.Column("played_at", sa.BigInteger, nullable=False),
        sa.Index(None, "user_id", "game", "played_at"),
    )
    op.create_table(
        "puzzle_solvers",
        sa.Column("user_id", sa.Integer, sa.ForeignKey("users.id"), primary_key=True),
        sa.Column("game", sa.Text, primary_key=True),
        sa.Column("value", sa.Double, nullable=False),
        sa.Column("deviation", sa.Double, nullable=False),
        sa.Column("volatility", sa.Double, nullable=False),
    )
    op.create_table("puzzle_files", sa.Column("digest", sa.Text, primary_key=True))
