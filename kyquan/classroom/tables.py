import sqlalchemy as sa

from kyquan.db.database import metadata

class_lessons = sa.Table(
    "class_lessons",
    metadata,
    sa.Column("class_id", sa.ForeignKey("classes.id"), primary_key=True),
    sa.Column("lesson", sa.Text, nullable=False),  # a store.Lesson, as JSON
)

# The games that a teacher has paired.
class_games = sa.Table(
    "class_games",
    metadata,
    sa.Column("game_id", sa.ForeignKey("games.id"), primary_key=True),
    sa.Column("class_id", sa.ForeignKey("classes.id"), nullable=False),
    sa.Column("paired_at", sa.BigInteger, nullable=False),
    sa.Index(None, "class_id", "paired_at"),
)

# What each pupil would play, for the class's latest question.
class_answers = sa.Table(
    "class_answers",
    metadata,
    sa.Column("class_id", sa.ForeignKey("classes.id"), primary_key=True),
    sa.Column("user_id", sa.ForeignKey("users.id"), primary_key=True, index=True),
    sa.Column("move", sa.Text, nullable=False),
)
