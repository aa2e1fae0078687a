"""The database, SQLite or PostgreSQL, and its two kinds of connection."""

import logging
import sqlite3
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

import sqlalchemy as sa
from flask import current_app

from game.rules import Refusal

log = logging.getLogger(__name__)

metadata = sa.MetaData(
    naming_convention={
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "pk": "pk_%(table_name)s",
    }
)

PATIENCE_SECONDS = 4  # with a locked database; less than a browser waits for an answer

# Writers queue here, so that at most one in each process waits inside the database.
_write_lock = Lock()


def open_engine(url: sa.URL, *, is_for_copying: bool = False) -> sa.Engine:
    if url.get_backend_name() == "sqlite":
        # SQLite waits without yielding, so it waits briefly and `_lock_for_writing` asks again.
        options: dict[str, object] = {"timeout": 0.05}
        if sys.version_info >= (3, 12):  # we say BEGIN ourselves, whatever the default becomes
            options["autocommit"] = sqlite3.LEGACY_TRANSACTION_CONTROL
        engine = sa.create_engine(url, connect_args=options, max_overflow=-1)
        sa.event.listen(engine, "connect", _configure_sqlite)
        return engine
    # A server that loses power inside a transaction must not keep the others waiting.
    timeouts = f"-c lock_timeout={PATIENCE_SECONDS}s -c idle_in_transaction_session_timeout=3s"
    settings = ["" if is_for_copying else timeouts, *url.normalized_query.get("options", ())]
    options = {"connect_timeout": 5, "options": " ".join(settings).strip()}
    return sa.create_engine(url, connect_args=options, pool_size=10, pool_pre_ping=True)


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA journal_mode = WAL")
    # A commit survives the death of the process. A power cut may lose the last few.
    connection.execute("PRAGMA synchronous = NORMAL")
    connection.execute("PRAGMA foreign_keys = ON")


def _engine() -> sa.Engine:
    engine: sa.Engine = current_app.extensions["database"]
    return engine


@contextmanager
def read() -> Iterator[sa.Connection]:
    """A connection. Each statement sees the latest commit."""
    try:
        with _engine().connect() as connection:
            yield connection
    except sa.exc.SQLAlchemyError as error:
        is_away = isinstance(error, sa.exc.OperationalError | sa.exc.TimeoutError)
        if not (is_away or getattr(error, "connection_invalidated", False)):
            raise
        log.error("The database failed: %s", getattr(error, "orig", error))
        raise Refusal("not-stored") from error


@contextmanager
def write(*, is_guarded: bool = False) -> Iterator[sa.Connection]:
    """A transaction. Keep it short, and never emit or wait inside it.

    Transactions run one at a time, across all servers. One that `is_guarded` changes a single row
    if its version still matches, so PostgreSQL may run it beside the others.
    """
    deadline = time.monotonic() + PATIENCE_SECONDS
    is_serial = not is_guarded or _engine().name == "sqlite"
    if is_serial and not _write_lock.acquire(timeout=PATIENCE_SECONDS):
        raise Refusal("not-stored")
    try:
        with read() as connection, connection.begin():
            if is_serial:
                _lock_for_writing(connection, deadline)
            yield connection
    finally:
        if is_serial:
            _write_lock.release()


def _lock_for_writing(connection: sa.Connection, deadline: float) -> None:
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql("SELECT pg_advisory_xact_lock(1)")
        return
    while True:
        try:
            # SQLite fails at once if a transaction that has read turns to writing too late.
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        except sa.exc.OperationalError as error:
            if "locked" not in str(error.orig) or time.monotonic() > deadline:
                raise
            time.sleep(0.05)
        else:
            return
