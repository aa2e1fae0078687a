import sqlalchemy as sa

from kyquan.db.database import metadata

assignments = sa.Table(
    "assignments",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("class_id", sa.ForeignKey("classes.id"), nullable=False, index=True),
    sa.Column("game", sa.Text, nullable=False),
    sa.Column("title", sa.Text, nullable=False),  # may be empty
    sa.Column("due", sa.Text, nullable=False),  # a date, such as 2027-01-31
    sa.Column("created_at", sa.BigInteger, nullable=False),
    # Whoever is in the class, later too. Otherwise it is for those who have a row of marks.
    sa.Column("is_for_all", sa.Boolean, nullable=False),
    sa.Column("size", sa.Integer, nullable=False),  # how many tasks it has
)

assignment_tasks = sa.Table(
    "assignment_tasks",
    metadata,
    sa.Column("assignment_id", sa.ForeignKey("assignments.id"), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),  # from 1
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("ref", sa.Text, nullable=False, index=True),
    sa.Column("theme", sa.Text, nullable=False),  # that the teacher asked for, if any
    sa.Column("topics", sa.Text, nullable=False),  # that it counts towards, with spaces between
)

# A letter for each task, so that a year of a class is a few thousand short rows.
assignment_marks = sa.Table(
    "assignment_marks",
    metadata,
    sa.Column("assignment_id", sa.ForeignKey("assignments.id"), primary_key=True),
    sa.Column("user_id", sa.ForeignKey("users.id"), primary_key=True, index=True),
    sa.Column("marks", sa.Text, nullable=False),
)

assignment_tries = sa.Table(
    "assignment_tries",
    metadata,
    sa.Column("assignment_id", sa.ForeignKey("assignments.id"), primary_key=True),
    sa.Column("user_id", sa.ForeignKey("users.id"), primary_key=True, index=True),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("tries", sa.Text, nullable=False),  # a list of marking.Try, as JSON
)
