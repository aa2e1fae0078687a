import sqlalchemy as sa

from kyquan.database import metadata

# Imported games and saved analyses. They belong to one person, and touch no rating.
records = sa.Table(
    "records",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("user_id", sa.ForeignKey("users.id"), nullable=False, index=True),
    sa.Column("digest", sa.Text, nullable=False),  # so that a second import adds nothing
    sa.Column("record", sa.Text, nullable=False),  # a game.records.record.Record, as JSON
    sa.UniqueConstraint("user_id", "digest"),
    sqlite_autoincrement=True,
)
