"""The secret key, which servers share, and indexes for a site with many games."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table("secret_key", sa.Column("key", sa.Text, primary_key=True))
    for own, other in (("first", "second"), ("second", "first")):
        op.drop_index(f"ix_games_{own}_id_created_at")
        columns = [f"{own}_id", "status", "created_at", f"{other}_id"]
        op.create_index(
            f"ix_games_of_{own}", "games", [*columns, "game", "result", "is_public", "is_rated"]
        )
    op.drop_index("ix_games_status_is_public")
    op.create_index(None, "games", ["status", "is_public", "created_at"])
    op.create_index(None, "rating_history", ["user_id", "game", "played_at"])
