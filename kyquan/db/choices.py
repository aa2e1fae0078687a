"""What the host has chosen for the whole site, such as its name."""

from contextlib import suppress
from typing import Literal

import sqlalchemy as sa

from game.rules import Refusal
from kyquan.db import database

Choice = Literal["site-name", "adapter"]

choices = sa.Table(
    "choices",
    database.metadata,
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("value", sa.Text, nullable=False),
)
_VALUE = sa.select(choices.c.value).where(choices.c.name == sa.bindparam("name"))


def get(name: Choice) -> str:
    """Empty if nothing is chosen, or the database is away: the page that says so needs a name."""
    with suppress(Refusal), database.read() as connection:
        return str(connection.scalar(_VALUE, {"name": name}) or "")
    return ""


def put(name: Choice, value: str) -> None:
    with database.write(f"choice {name}") as connection:
        connection.execute(choices.delete().filter_by(name=name))
        connection.execute(choices.insert(), {"name": name, "value": value})


def site_name() -> str:
    return get("site-name") or "Kỳ Quán"
