import sqlalchemy as sa

from kyquan.db.database import metadata

# A row lasts until both people have been told how the challenge ended.
challenges = sa.Table(
    "challenges",
    metadata,
    sa.Column("game_id", sa.ForeignKey("games.id"), primary_key=True),
    sa.Column("invitee_id", sa.ForeignKey("users.id"), nullable=False, index=True),
    sa.Column("request", sa.Text, nullable=False),  # a GameRequest, as JSON
)
