"""Finding people, friends and blocks, challenges, and links to another device."""

import sqlalchemy as sa
from alembic import op

from kyquan.accounts.names import plain_key

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column("users", sa.Column("search_key", sa.Text))
    for table, flag in (("users", "is_hidden"), ("sessions", "is_by_link")):
        op.add_column(table, sa.Column(flag, sa.Boolean, nullable=False, server_default=sa.false()))
    op.create_table(
        "device_links",
        sa.Column("user_id", sa.Integer, sa.ForeignKey("users.id"), primary_key=True),
        sa.Column("digest", sa.Text, nullable=False, unique=True),
    )
    op.create_table(
        "relations",
        sa.Column("user_id", sa.Integer, sa.ForeignKey("users.id"), primary_key=True),
        sa.Column("other_id", sa.Integer, sa.ForeignKey("users.id"), primary_key=True, index=True),
        sa.Column("kind", sa.Text, nullable=False),
    )
    op.create_table(
        "challenges",
        sa.Column("game_id", sa.Text, sa.ForeignKey("games.id"), primary_key=True),
        sa.Column("invitee_id", sa.Integer, sa.ForeignKey("users.id"), nullable=False, index=True),
        sa.Column("request", sa.Text, nullable=False),
    )
    connection = op.get_bind()
    people = connection.execute(sa.text("SELECT id, name FROM users WHERE NOT is_deleted"))
    if keys := [{"id": user_id, "key": plain_key(name)} for user_id, name in people.all()]:
        connection.execute(sa.text("UPDATE users SET search_key = :key WHERE id = :id"), keys)
