import sqlalchemy as sa

from kyquan.db.database import metadata

chat_messages = sa.Table(
    "chat_messages",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("game_id", sa.ForeignKey("games.id"), nullable=False, index=True),
    sa.Column("user_id", sa.ForeignKey("users.id"), nullable=False),
    sa.Column("audience", sa.Text, nullable=False),  # players, spectators or everyone
    sa.Column("text", sa.Text, nullable=False),
)
