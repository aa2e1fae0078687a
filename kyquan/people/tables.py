import sqlalchemy as sa

from kyquan.db.database import metadata

# What one person has made of another. The other is not asked or told.
relations = sa.Table(
    "relations",
    metadata,
    sa.Column("user_id", sa.ForeignKey("users.id"), primary_key=True),
    sa.Column("other_id", sa.ForeignKey("users.id"), primary_key=True, index=True),
    sa.Column("kind", sa.Text, nullable=False),  # friend or blocked
)
