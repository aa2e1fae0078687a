import sqlalchemy as sa

from kyquan.db.database import metadata

reviews = sa.Table(
    "reviews",
    metadata,
    sa.Column("subject", sa.Text, primary_key=True),  # a Subject's key
    sa.Column("game", sa.Text, nullable=False),
    sa.Column("record_id", sa.Integer, index=True),  # in the library, or among the deleted
    sa.Column("version", sa.Integer, nullable=False),  # rises with every save, and guards it
    sa.Column("opinions", sa.Text, nullable=False),  # those of a game.grading.survey, as JSON
    # A record's clear wins, as JSON. They wait for whoever says that they played that side.
    sa.Column("wins", sa.Text, nullable=False, server_default="[]"),
    sa.Column("percent", sa.Integer, nullable=False),
    sa.Column("asked_at", sa.BigInteger, nullable=False),
    # Tries that have saved nothing since the last that did. Too many, and it is given up.
    sa.Column("failures", sa.Integer, nullable=False, server_default="0"),
    # These two are null once it is done or given up, so that it belongs to nobody.
    sa.Column("asked_by", sa.ForeignKey("users.id"), index=True),
    # When it should be worked on. Claiming it moves this on, which makes it a lease.
    sa.Column("due_at", sa.BigInteger, index=True),
)
