"""The database, SQLite or PostgreSQL, and the ways to read and write it."""

import logging
import shutil
import sqlite3
import sys
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import BoundedSemaphore, Lock

import sqlalchemy as sa
from flask import g
from gevent import getcurrent

from game.rules import Refusal
from kyquan.db import datafile
from kyquan.services import services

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
RESERVED_BYTES = 200_000_000  # of the disk, for games


class Database:
    def __init__(self, url: sa.URL) -> None:
        self.engine = open_engine(url)
        self.file = Path(str(url.database)) if self.engine.name == "sqlite" else None
        # Writers queue here. SQLite takes one at a time, and PostgreSQL's leave room for readers.
        self.write_lock = Lock() if self.file else BoundedSemaphore(8)
        self._identities: dict[Path, tuple[int, int] | None] = {}
        self._was_gone = False
        self._sole_writer: object = None
        self.era = 0  # a restore begins a new one

    @contextmanager
    def sole_writer(self) -> Iterator[None]:
        """Refuse every other greenlet's writes, and afterwards those of requests from before."""
        self._sole_writer = getcurrent()
        try:
            with self.write_lock:  # the write that is under way ends first
                self.era += 1
            self.note_era()
            yield
        finally:
            self._sole_writer = None

    def note_era(self) -> None:
        """As a request begins. After a restore, the ids that it holds may be other people's."""
        g.era = self.era

    def require_turn(self) -> None:
        if self._sole_writer not in (None, getcurrent()) or g.get("era", self.era) != self.era:
            raise Refusal("not-stored")

    def watch_files(self) -> None:
        """SQLite goes on writing to a file that has been deleted, so note which files are ours."""
        if self.file:
            files = (self.file, datafile.log_of(self.file))
            self._identities = {each: _identity(each) for each in files}
            sa.event.listen(self.engine, "do_connect", lambda *_: self.require_files())

    def require_files(self) -> None:
        gone = [each for each, ours in self._identities.items() if _identity(each) != ours]
        if gone and not self._was_gone:
            log.error("%s is gone, so nothing can be saved. Put it back, or restart.", gone[0])
        self._was_gone = bool(gone)
        if gone:
            raise Refusal("not-stored")


def _identity(file: Path) -> tuple[int, int] | None:
    try:
        status = file.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino


def open_engine(url: sa.URL, *, is_for_copying: bool = False) -> sa.Engine:
    if url.get_backend_name() == "sqlite":
        # SQLite waits without yielding, so it waits briefly and `_lock_file` asks again.
        options: dict[str, object] = {"timeout": 0.05}
        if sys.version_info >= (3, 12):  # we say BEGIN ourselves, whatever the default becomes
            options["autocommit"] = sqlite3.LEGACY_TRANSACTION_CONTROL
        engine = sa.create_engine(url, connect_args=options, max_overflow=-1)
        if not is_for_copying:
            sa.event.listen(engine, "connect", _configure_sqlite)
        return engine
    # A server that loses power inside a transaction must not keep the others waiting.
    timeouts = f"-c lock_timeout={PATIENCE_SECONDS}s -c idle_in_transaction_session_timeout=3s"
    settings = ["" if is_for_copying else timeouts, *url.normalized_query.get("options", ())]
    options = {"connect_timeout": 5, "options": " ".join(settings).strip()}
    return sa.create_engine(url, connect_args=options, pool_size=10, pool_pre_ping=True)


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA journal_mode = WAL")
    # A commit does not wait for the disk. A server's checkpoints take it there within a second.
    connection.execute("PRAGMA synchronous = NORMAL")
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA wal_autocheckpoint = 25000")  # pages; for when no server runs
    connection.create_function("lower", 1, lambda text: text and text.lower())  # its own is ASCII's


@contextmanager
def read() -> Iterator[sa.Connection]:
    """A connection. Each statement sees the latest commit."""
    with refusing_failures(), services().database.engine.connect() as connection:
        yield connection


@contextmanager
def refusing_failures() -> Iterator[None]:
    """A database that is away, full or damaged is no error of ours."""
    try:
        yield
    except sa.exc.SQLAlchemyError as error:
        is_away = isinstance(error, sa.exc.OperationalError | sa.exc.TimeoutError)
        is_damaged = type(error) is sa.exc.DatabaseError
        if not (is_away or is_damaged or getattr(error, "connection_invalidated", False)):
            raise
        log.error("The database failed: %s", getattr(error, "orig", error))
        raise Refusal("not-stored") from error


@contextmanager
def write(*locks: str) -> Iterator[sa.Connection]:
    """A transaction. Never emit or wait inside one.

    Those that name the same lock, such as `user 7`, run one at a time across all servers.
    """
    database, deadline = services().database, time.monotonic() + PATIENCE_SECONDS
    if not database.write_lock.acquire(timeout=PATIENCE_SECONDS):
        raise Refusal("not-stored")
    try:
        database.require_turn()
        database.require_files()
        with read() as connection, connection.begin():
            if database.file:
                _lock_file(connection, deadline)
            lock(connection, *locks)
            yield connection
    finally:
        database.write_lock.release()


def lock(connection: sa.Connection, *locks: str) -> None:
    """Take more locks, in one order everywhere. SQLite's lock on the file covers them all."""
    for name in sorted(set(locks)) if connection.dialect.name == "postgresql" else ():
        number = sa.literal(zlib.crc32(ascii(name).encode()), sa.BigInteger)
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(number)))


def _lock_file(connection: sa.Connection, deadline: float) -> None:
    while True:
        try:
            # SQLite fails at once if a transaction that has read turns to writing too late.
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        except sa.exc.OperationalError as error:
            if "locked" not in str(error.orig) or time.monotonic() > deadline:
                raise
            time.sleep(0.002)
        else:
            return


def delete_in_batches(table: sa.Table, which: sa.ColumnElement[bool], size: int) -> None:
    """Each batch is a transaction of its own, so that moves are saved between them."""
    key = sa.tuple_(*table.primary_key)
    batch = table.delete().where(key.in_(sa.select(*table.primary_key).where(which).limit(size)))
    while True:
        with write() as connection:
            if not connection.execute(batch).rowcount:
                return
        give_way()


def give_way() -> None:
    """Between transactions in a row. SQLite keeps no queue, so another process could starve."""
    time.sleep(0.005)


def require_room(size: int = 0) -> None:
    """Refuse to store something that can wait, when the disk is nearly too full for games."""
    if file := services().database.file:
        services().database.require_files()
        if shutil.disk_usage(file.parent).free - size < RESERVED_BYTES:
            raise Refusal("disk-nearly-full")
