"""A pupil is a user whose `class_id` is set. Times are milliseconds since 1970."""

import sqlalchemy as sa

from kyquan.db.database import metadata

classes = sa.Table(
    "classes",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("created_at", sa.BigInteger, nullable=False),
    sa.Column("has_chat", sa.Boolean, nullable=False),
    sa.Column("meets_outsiders", sa.Boolean, nullable=False),
    sa.Column("is_archived", sa.Boolean, nullable=False),
    sa.Column("tablet_key", sa.Text, unique=True),  # what the class's shared tablets hold
)

class_teachers = sa.Table(
    "class_teachers",
    metadata,
    sa.Column("class_id", sa.ForeignKey("classes.id"), primary_key=True),
    sa.Column("user_id", sa.ForeignKey("users.id"), primary_key=True, index=True),
)

# The key and the code are kept readable, since a teacher prints the same cards again.
pupils = sa.Table(
    "pupils",
    metadata,
    sa.Column("user_id", sa.ForeignKey("users.id"), primary_key=True),
    sa.Column("key", sa.Text, nullable=False, unique=True),  # long, in the QR code
    sa.Column("code", sa.Text, nullable=False, unique=True),  # short, to type
    sa.Column("level", sa.Integer, nullable=False),  # the teacher's guess, from 1 to 5
    sa.Column("may_keep", sa.Boolean, nullable=False),  # their history, as an account
    sa.Column("list_key", sa.Text, nullable=False),  # of the request that added them
)

class_doors = sa.Table(
    "class_doors",
    metadata,
    sa.Column("class_id", sa.ForeignKey("classes.id"), primary_key=True),
    sa.Column("key", sa.Text, nullable=False, unique=True),
    sa.Column("code", sa.Text, nullable=False, unique=True),
    sa.Column("opened_at", sa.BigInteger, nullable=False),
)

# Who came in by tapping a name, on which device.
class_arrivals = sa.Table(
    "class_arrivals",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("user_id", sa.ForeignKey("users.id"), nullable=False, index=True),
    sa.Column("token", sa.Text, nullable=False),  # of the session, which may have ended
    sa.Column("at", sa.BigInteger, nullable=False),
    sa.Column("device", sa.Text, nullable=False),
    sqlite_autoincrement=True,
)

# The tournaments and arenas that are for one class, by the `tournament_id` of their games.
class_events = sa.Table(
    "class_events",
    metadata,
    sa.Column("event", sa.Text, primary_key=True),
    sa.Column("class_id", sa.ForeignKey("classes.id"), nullable=False, index=True),
)
