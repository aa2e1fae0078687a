"""Slow games, their players' notes, and whose move each game waits for."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.add_column("games", sa.Column("days", sa.Integer))
    op.add_column("games", sa.Column("awaited_id", sa.Integer))
    # A match holds no text of a user's, and has this key only once.
    op.execute(
        """UPDATE games
        SET awaited_id = CASE WHEN "match" LIKE '%"turn":"first"%' THEN first_id ELSE second_id END
        WHERE status = 'playing' AND coalesce(first_id, 0) <> coalesce(second_id, 0)"""
    )
    op.create_table(
        "game_notes",
        sa.Column("user_id", sa.Integer, sa.ForeignKey("users.id"), primary_key=True),
        sa.Column("game_id", sa.Text, primary_key=True),
        sa.Column("text", sa.Text, nullable=False),
    )
