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
    sqlite_autoincrement=True,  # games hold these ids, so none may be given out twice
)

# A row for each signed-in browser. Once it is deleted, not even an open socket can act.
sessions = sa.Table(
    "sessions",
    metadata,
    sa.Column("token", sa.Text, primary_key=True),
    sa.Column("user_id", sa.ForeignKey("users.id"), nullable=False, index=True),
)
