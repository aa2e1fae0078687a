import sqlalchemy as sa

from kyquan.database import metadata

users = sa.Table(
    "users",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
    # A guest has neither of these, so two guests may share a name.
    sa.Column("login_key", sa.Text, unique=True),
    sa.Column("password_hash", sa.Text),
    sa.Column("is_banned", sa.Boolean, nullable=False, server_default=sa.false()),
    sqlite_autoincrement=True,  # games hold these ids, so none may be given out twice
)

# A row for each signed-in browser. Deleting it signs that browser out, and ends its sockets.
sessions = sa.Table(
    "sessions",
    metadata,
    sa.Column("token", sa.Text, primary_key=True),
    sa.Column("user_id", sa.ForeignKey("users.id"), nullable=False, index=True),
)

# What the operator has turned off: so far only "registration".
switched_off = sa.Table("switched_off", metadata, sa.Column("name", sa.Text, primary_key=True))
