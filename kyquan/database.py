"""The database, SQLite or PostgreSQL, and the ways to read and write it."""

import logging
import sqlite3
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from functools import cache
from threading import Lock

import gevent
import sqlalchemy as sa
from flask import current_app
from sqlalchemy.dialects import sqlite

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
CHECKPOINT_ROWS = 500  # about 2,000 pages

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
    connection.execute("PRAGMA wal_autocheckpoint = 8000")  # pages; `checkpoint` comes sooner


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
def write() -> Iterator[sa.Connection]:
    """A transaction. They run one at a time, across all servers: never emit or wait inside one."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    if not _write_lock.acquire(timeout=PATIENCE_SECONDS):
        raise Refusal("not-stored")
    try:
        with read() as connection, connection.begin():
            _lock_for_writing(connection, deadline)
            yield connection
    finally:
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


def update_row(statement: sa.Update, values: Mapping[str, object]) -> bool:
    """Change one row, in a transaction of its own, if it still matches. Every move is saved so.

    The statement must be a constant, with all of its values given here.
    """
    if _engine().name == "postgresql":  # the row's own lock is enough, so it waits for no `write`
        with read() as connection, connection.begin():
            return bool(connection.execute(statement, values).rowcount)
    # SQLAlchemy would take longer than SQLite does. It is left the waiting and the failures.
    if _write_lock.acquire(blocking=False):
        try:
            with suppress(sqlite3.Error):
                return bool(_bare().execute(_as_sql(statement, tuple(values)), values).rowcount)
        finally:
            _write_lock.release()
    with write() as connection:
        return bool(connection.execute(statement, values).rowcount)


def _bare() -> sqlite3.Connection:
    """A connection on which each statement commits by itself. Hold the write lock to use it."""
    if "bare_connection" not in current_app.extensions:
        file = str(_engine().url.database)
        opened = sqlite3.connect(file, timeout=0, isolation_level=None, check_same_thread=False)
        _configure_sqlite(opened, None)
        current_app.extensions["bare_connection"] = opened
    found: sqlite3.Connection = current_app.extensions["bare_connection"]
    return found


@cache
def _as_sql(statement: sa.Update, names: tuple[str, ...]) -> str:
    return str(statement.compile(dialect=sqlite.dialect(paramstyle="named"), column_keys=names))


def checkpoint() -> None:
    """Empty SQLite's log on another thread. Left to SQLite, every game would wait for the disk."""
    kept = current_app.extensions
    changes = kept["bare_connection"].total_changes if "bare_connection" in kept else 0
    if changes - kept.get("checkpointed", 0) < CHECKPOINT_ROWS:
        return
    kept["checkpointed"] = changes
    threads, file = gevent.get_hub().threadpool, str(_engine().url.database)
    threads.apply(_copy_log, (file,))
    with _write_lock:  # the log starts again only if the little that came meanwhile is copied too
        threads.apply(_copy_log, (file,))


def _copy_log(file: str) -> None:
    with suppress(sqlite3.Error), closing(sqlite3.connect(file)) as connection:
        connection.execute("PRAGMA wal_checkpoint(PASSIVE)")  # a writer reports a failing disk
