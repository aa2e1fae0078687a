"""Statements that SQLAlchemy builds apart for each database."""

from collections.abc import Iterable
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite


def upsert(connection: sa.Connection, table: sa.Table) -> Any:
    """An insert that has `on_conflict_do_update` and `on_conflict_do_nothing`."""
    return (sqlite if connection.dialect.name == "sqlite" else postgresql).insert(table)


def among(column: sa.ColumnElement[int], numbers: Iterable[int]) -> sa.ColumnElement[bool]:
    """For any amount of them. Both databases limit the parameters of a statement."""
    listed = sa.bindparam(None, list(numbers), sa.BigInteger, expanding=True, literal_execute=True)
    return column.in_(listed)
