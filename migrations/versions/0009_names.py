"""Finding accounts by how their names read and look; tournament names in games; lessons done."""

import json

import sqlalchemy as sa
from alembic import op

from kyquan.accounts.names import account_keys

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    for column in ("plain_key", "look"):
        op.add_column("users", sa.Column(column, sa.Text))
        op.create_index(None, "users", [column])
    for column in ("first_alias", "second_alias"):
        op.add_column("games", sa.Column(column, sa.Text))
    op.create_table(
        "lessons_done",
        sa.Column("user_id", sa.Integer, sa.ForeignKey("users.id"), primary_key=True),
        sa.Column("game", sa.Text, primary_key=True),
        sa.Column("lesson", sa.Text, primary_key=True),
    )
    connection = op.get_bind()
    accounts = sa.text("SELECT id, name FROM users WHERE login_key IS NOT NULL")
    update = sa.text("UPDATE users SET plain_key = :plain_key, look = :look WHERE id = :id")
    for user_id, name in connection.execute(accounts).all():
        connection.execute(update, account_keys(name) | {"id": user_id})
    for text in connection.scalars(sa.text("SELECT event FROM tournaments")).all():
        _name_players(connection, text)


def _name_players(connection: sa.Connection, text: str) -> None:
    event = json.loads(text)
    names = {each["id"]: each["name"] for each in event["entrants"]}
    for board in (each for boards in event["rounds"] for each in boards if each["game_id"]):
        for side in ("first", "second"):
            games = sa.table("games", *map(sa.column, ("id", f"{side}_id", f"{side}_alias")))
            deleted = sa.text("SELECT id FROM users WHERE is_deleted").columns(sa.column("id"))
            update = games.update().where(
                games.c.id == board["game_id"], games.c[f"{side}_id"].not_in(deleted)
            )
            connection.execute(update.values({f"{side}_alias": names[board[side]]}))
