"""Homework, its tasks, the pupils' marks and what they played."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    op.create_table(
        "assignments",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("class_id", sa.Text, sa.ForeignKey("classes.id"), nullable=False, index=True),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("due", sa.Text, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("is_for_all", sa.Boolean, nullable=False),
        sa.Column("size", sa.Integer, nullable=False),
    )
    op.create_table(
        "assignment_tasks",
        sa.Column("assignment_id", sa.Text, sa.ForeignKey("assignments.id"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("ref", sa.Text, nullable=False, index=True),
        sa.Column("theme", sa.Text, nullable=False),
        sa.Column("topics", sa.Text, nullable=False),
    )
    op.create_table(
        "assignment_marks",
        sa.Column("assignment_id", sa.Text, sa.ForeignKey("assignments.id"), primary_key=True),
        sa.Column("user_id", sa.Integer, sa.ForeignKey("users.id"), primary_key=True, index=True),
        sa.Column("marks", sa.Text, nullable=False),
    )
    op.create_table(
        "assignment_tries",
        sa.Column("assignment_id", sa.Text, sa.ForeignKey("assignments.id"), primary_key=True),
        sa.Column("user_id", sa.Integer, sa.ForeignKey("users.id"), primary_key=True, index=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("tries", sa.Text, nullable=False),
    )
