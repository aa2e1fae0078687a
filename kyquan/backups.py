"""Copying a whole installation. A backup is a SQLite file, whichever database the server uses."""

import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import sqlalchemy as sa
from tqdm import tqdm

import kyquan.factory  # noqa: F401 (it declares every table)
from kyquan import database, schema
from kyquan.settings import Settings, StartupError

_RUNNING_WITHIN_MS = 3000  # a server writes its heartbeat twice a second


def back_up(settings: Settings, file: Path) -> None:
    """Safe while the server runs."""
    if not settings.database_url:
        schema.require_file(settings.database_file)
    try:
        file.touch(mode=0o600, exist_ok=False)
    except FileExistsError as error:
        raise StartupError(f"{file} already exists. Choose a new name.") from error
    try:
        if settings.database_url:
            _copy_tables(settings.database, _url_of(file))
        else:
            schema.copy_file(settings.database_file, file)
        with closing(sqlite3.connect(file)) as connection:
            connection.execute("PRAGMA journal_mode = DELETE")  # or reading it would need to write
    except BaseException:
        file.unlink()  # half a backup would pass for a whole one
        raise


def restore(settings: Settings, file: Path) -> Path | None:
    """Put a backup in place. Returns the folder to which any earlier data went."""
    with _checked_copy(file) as copy:
        if settings.database_url:
            _copy_tables(_url_of(copy), settings.database)
            return None
        replaced = _set_aside(settings.database_file)
        schema.prepare_file(settings.database_file)
        schema.copy_file(copy, settings.database_file)
        return replaced


def move_to_postgresql(settings: Settings) -> None:
    """The SQLite file stays as it is."""
    schema.require_file(settings.database_file)
    _require_stopped(settings.database_file)
    restore(settings, settings.database_file)
    settings.moved_marker.touch()  # or a command without the variable would act on stale data


@contextmanager
def _checked_copy(file: Path) -> Iterator[Path]:
    """A scratch copy of a backup, whole and migrated to this version."""
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch, file.name)
        try:
            schema.copy_file(file, copy)
            _last_heartbeat(copy)
            with closing(sqlite3.connect(copy)) as connection:
                if connection.execute("PRAGMA quick_check").fetchone() != ("ok",):
                    raise sqlite3.DatabaseError
        except sqlite3.Error as error:
            message = f"{file} is not a whole Kỳ Quán backup. Nothing was changed."
            raise StartupError(message) from error
        with _opened(_url_of(copy)) as engine:
            if schema.is_outdated(engine):
                with engine.begin() as migrating:
                    schema.migrate(migrating)
        yield copy


def _copy_tables(source_url: sa.URL, target_url: sa.URL) -> None:
    """Copy one moment of the source into an empty target, whole or not at all."""
    with _opened(source_url) as source, _opened(target_url) as target:
        if schema.is_outdated(source):
            raise StartupError("An older version wrote this database. Back it up with pg_dump.")
        schema.refuse_newer(target)
        with source.connect() as reading, target.begin() as writing:
            reading.execution_options(yield_per=1000)
            if source.name == "postgresql":  # a SQLite source is a scratch copy, and stays still
                reading.execution_options(isolation_level="REPEATABLE READ")
            schema.migrate(writing)
            if writing.scalar(sa.text("SELECT count(*) FROM users")):
                raise StartupError(
                    f"There are users in {schema.name_of(target)}. Use an empty one."
                )
            for table in reversed(database.metadata.sorted_tables):
                writing.execute(table.delete())  # what a server that nobody used has left
            for table in tqdm(database.metadata.sorted_tables, unit="table", disable=None):
                for rows in reading.execute(table.select()).mappings().partitions():
                    writing.execute(table.insert(), [dict(row) for row in rows])
                _continue_numbering(writing, table)


def _continue_numbering(connection: sa.Connection, table: sa.Table) -> None:
    """PostgreSQL does not notice the ids that rows arrive with."""
    if connection.dialect.name == "postgresql" and (key := table.autoincrement_column) is not None:
        sequence = sa.func.pg_get_serial_sequence(table.name, key.name)
        following = sa.func.greatest(sa.func.max(key), 0) + 1
        connection.execute(sa.select(sa.func.setval(sequence, following, False)))


@contextmanager
def _opened(url: sa.URL) -> Iterator[sa.Engine]:
    engine = database.open_engine(url, is_for_copying=True)
    try:
        yield engine
    finally:
        engine.dispose()


def _url_of(file: Path) -> sa.URL:
    return sa.URL.create("sqlite", database=str(file))


def _require_stopped(file: Path) -> None:
    if abs(time.time() * 1000 - _last_heartbeat(file)) < _RUNNING_WITHIN_MS:
        raise StartupError("A server is using this data folder. Stop it, and wait a moment.")


def _set_aside(file: Path) -> Path | None:
    if not file.exists():
        return None
    with suppress(sqlite3.Error):  # a damaged database is a usual reason to restore
        _require_stopped(file)
    kept = file.parent / f"before-restore-{time.time_ns() // 1_000_000}"
    kept.mkdir()
    for suffix in ("", "-wal", "-shm"):
        if (part := file.with_name(file.name + suffix)).exists():
            part.rename(kept / part.name)
    return kept


def _last_heartbeat(file: Path) -> int:
    with closing(sqlite3.connect(file)) as connection:
        return int(connection.execute("SELECT coalesce(max(at), 0) FROM heartbeat").fetchone()[0])
