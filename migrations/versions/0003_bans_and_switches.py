"""Bans, and what an operator can switch off."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    is_banned = sa.Column("is_banned", sa.Boolean, nullable=False, server_default=sa.false())
    op.add_column("users", is_banned)
    op.create_table("switched_off", sa.Column("name", sa.Text, primary_key=True))
