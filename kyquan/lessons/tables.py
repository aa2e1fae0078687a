import sqlalchemy as sa

from kyquan.db.database import metadata

lessons_done = sa.Table(
    "lessons_done",
    metadata,
    sa.Column("user_id", sa.ForeignKey("users.id"), primary_key=True),
    sa.Column("game", sa.Text, primary_key=True),
    sa.Column("lesson", sa.Text, primary_key=True),
)
