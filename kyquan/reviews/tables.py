import sqlalchemy as sa

from kyquan.database import metadata

reviews = sa.Table(
    "reviews",
    metadata,
    sa.Column("game_id", sa.ForeignKey("games.id"), primary_key=True),
    sa.Column("version", sa.Integer, nullable=False),  # rises with every save, and guards it
    sa.Column("opinions", sa.Text, nullable=False),  # those of a game.grading.survey, as JSON
    sa.Column("percent", sa.Integer, nullable=False),
    sa.Column("asked_at", sa.BigInteger, nullable=False),
    # These two are null once it is done, so a finished review belongs to nobody.
    sa.Column("asked_by", sa.ForeignKey("users.id"), index=True),
    # When it should be worked on. Claiming it moves this on, which makes it a lease.
    sa.Column("due_at", sa.BigInteger, index=True),
)
