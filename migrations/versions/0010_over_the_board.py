"""A tournament's `is_on_wood` is called `is_over_the_board`."""

from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    # Inside a name the quotes would be escaped, so only the key can match.
    op.execute(
        """UPDATE tournaments
        SET event = replace(event, '"is_on_wood":', '"is_over_the_board":')"""
    )
