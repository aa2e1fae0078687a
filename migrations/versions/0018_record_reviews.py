"""A review is of a game that was played here, or of a record."""

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    op.add_column("reviews", sa.Column("game", sa.Text))
    op.add_column("reviews", sa.Column("record_id", sa.Integer))
    op.add_column("reviews", sa.Column("wins", sa.Text, nullable=False, server_default="[]"))
    op.execute("UPDATE reviews SET game = (SELECT game FROM games WHERE id = reviews.game_id)")
    with op.batch_alter_table("reviews") as table:
        table.drop_constraint("fk_reviews_game_id", type_="foreignkey")
        table.alter_column("game", nullable=False)
    op.execute("ALTER TABLE reviews RENAME COLUMN game_id TO subject")
    op.create_index(None, "reviews", ["record_id"])
    op.create_index(None, "deleted_records", ["record_id"])
    op.add_column("missed_wins", sa.Column("record_id", sa.Integer))
