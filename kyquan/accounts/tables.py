import sqlalchemy as sa

from kyquan.db.database import metadata

users = sa.Table(
    "users",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
    # A guest has neither of these, so two guests may share a name.
    sa.Column("login_key", sa.Text, unique=True),
    sa.Column("password_hash", sa.Text),
    # Nor these, by which a name is found without its accents, and one that looks the same.
    sa.Column("plain_key", sa.Text, index=True),
    sa.Column("look", sa.Text, index=True),
    sa.Column("search_key", sa.Text),  # the name without case or accents, a guest's too
    sa.Column("is_hidden", sa.Boolean, nullable=False, server_default=sa.false()),  # from lists
    sa.Column("is_banned", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("is_deleted", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("class_id", sa.Text, index=True),  # set for a pupil, who is otherwise like a guest
    sqlite_autoincrement=True,  # games hold these ids, so none may be given out twice
)

# A row for each signed-in browser. Deleting it signs that browser out, and ends its sockets.
sessions = sa.Table(
    "sessions",
    metadata,
    sa.Column("token", sa.Text, primary_key=True),
    sa.Column("user_id", sa.ForeignKey("users.id"), nullable=False, index=True),
    sa.Column("is_by_link", sa.Boolean, nullable=False, server_default=sa.false()),
)

device_links = sa.Table(
    "device_links",
    metadata,
    sa.Column("user_id", sa.ForeignKey("users.id"), primary_key=True),
    sa.Column("digest", sa.Text, nullable=False, unique=True),
)

# What the operator has turned off: so far only "registration".
switched_off = sa.Table("switched_off", metadata, sa.Column("name", sa.Text, primary_key=True))
