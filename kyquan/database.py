"""The SQLite database: opening it, migrating it, and its two kinds of connection."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from threading import Lock

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from alembic.util import CommandError
from flask import Flask, current_app

from kyquan.settings import RESOURCES, StartupError

metadata = sa.MetaData(
    naming_convention={
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "pk": "pk_%(table_name)s",
    }
)

# A greenlet that waited inside SQLite for another's write would block that one too.
_write_lock = Lock()


def init_app(app: Flask, file: Path) -> None:
    engine = sa.create_engine(sa.URL.create("sqlite", database=str(file)))
    sa.event.listen(engine, "connect", _configure)
    app.extensions["database"] = engine
    config = Config()
    config.set_main_option("script_location", str(RESOURCES / "migrations").replace("%", "%%"))
    try:
        _copy_before_migrating(engine, config, file)
        with app.app_context(), write() as connection:
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
    except sa.exc.DBAPIError as error:
        raise StartupError(
            f"Cannot open the database {file} ({error.orig}). Try another --data-dir."
        ) from error
    except CommandError as error:
        raise StartupError(f"A newer Kỳ Quán wrote {file}. Upgrade to open it.") from error


def _copy_before_migrating(engine: sa.Engine, config: Config, file: Path) -> None:
    with engine.connect() as connection:
        version = MigrationContext.configure(connection).get_current_revision()
    _newest, *older = (
        each.revision for each in ScriptDirectory.from_config(config).walk_revisions()
    )
    if version in older:
        copy_database(file, file.with_stem(f"{file.stem}-version-{version}"))


def copy_database(source: Path, target: Path) -> None:
    """A consistent copy, even of a database that is being written."""
    with closing(sqlite3.connect(source)) as original, closing(sqlite3.connect(target)) as copy:
        original.backup(copy)


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA journal_mode = WAL")
    # A commit survives the death of the process. A power cut may lose the last few.
    connection.execute("PRAGMA synchronous = NORMAL")
    connection.execute("PRAGMA foreign_keys = ON")


def read() -> sa.Connection:
    """A connection for a `with` block. Each statement sees the latest commit."""
    engine: sa.Engine = current_app.extensions["database"]
    return engine.connect()


@contextmanager
def write() -> Iterator[sa.Connection]:
    """A transaction. Keep it short, and never emit or wait inside it."""
    with _write_lock, read() as connection, connection.begin():
        # SQLite fails at once if a transaction that has read turns to writing too late.
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        yield connection
