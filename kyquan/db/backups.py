"""Copying a whole installation. A backup is a SQLite file, whichever database the server uses.

It copies the tables that have been declared, so its caller imports the factory.
"""

import sqlite3
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import sqlalchemy as sa
from tqdm import tqdm

from kyquan.db import database, datafile, schema, shelf
from kyquan.settings import Settings, StartupError
from kyquan.terminal import gettext as _

# These say nothing of the backup.
_OUR_OWN_FAULTS = (
    "SQLITE_FULL",
    "SQLITE_IOERR",
    "SQLITE_CANTOPEN",
    "SQLITE_BUSY",
    "SQLITE_READONLY",
)


class NotABackup(StartupError):
    """The file is damaged, or was never ours."""


class Hollow(StartupError):
    """The file was copied from a running site, and all that it held was still in the log."""


def back_up(settings: Settings, file: Path, progress: Callable[[], None] = lambda: None) -> None:
    """Safe while the server runs. The file appears only once it is whole and verified."""
    if file.exists():
        raise StartupError(_("%(file)s already exists. Choose a new name.", file=file))
    if not file.parent.is_dir():
        raise StartupError(_("There is no folder %(folder)s.", folder=file.parent))
    _save(settings, file, progress)


def before_upgrade(settings: Settings) -> None:
    """Keep the site as the older version left it, for that version to open."""
    if settings.makes_backups or not settings.database_url:
        datafile.prepare_folder(settings.data_dir)
        with schema.opened_for_copying(settings.database) as engine:
            version = schema.version_of(engine)
        _save(settings, shelf.place_before_upgrade(settings, version))


def _save(settings: Settings, file: Path, progress: Callable[[], None] = lambda: None) -> None:
    with datafile.replacing(file) as copy:
        if settings.database_url:
            _copy_tables(settings.database, copy, progress)
        else:
            datafile.require_site(settings.database_file)
            datafile.require_whole(settings.database_file)
            datafile.copy(settings.database_file, copy)
        try:
            datafile.verify(copy)
        except datafile.Damaged as damage:
            message = _("The copy came out damaged (%(damage)s). Try another disk.", damage=damage)
            raise StartupError(message) from damage


def restore(settings: Settings, file: Path) -> Path | None:
    """Put a backup in place. Returns the folder to which any earlier data went."""
    with _checked_copy(file) as copy:
        refuse_hollow(file, copy)
        if settings.database_url:
            _copy_tables(copy, settings.database)
            return None
        with datafile.exclusive_use(settings), datafile.replacing(settings.database_file) as new:
            with suppress(datafile.Damaged, sqlite3.Error):  # or it is of an older version
                datafile.verify(settings.database_file)
                follow_on(copy, settings.database_file)
            datafile.copy(copy, new)
            return _set_aside(settings.database_file)


def follow_on(copy: Path, replaced: Path) -> None:
    """A page that slept through the restore takes only a version higher than the one it has."""
    with closing(sqlite3.connect(copy)) as connection, connection:
        connection.execute("ATTACH ? AS replaced", (str(replaced),))
        for table in database.metadata.tables.values():
            if "version" in table.c:
                same = " AND ".join(f"old.{key.name} = new.{key.name}" for key in table.primary_key)
                connection.execute(
                    f"UPDATE main.{table.name} AS new SET version = old.version + 1"  # noqa: S608
                    f" FROM replaced.{table.name} AS old WHERE {same} AND old.version > new.version"
                )
        connection.execute(
            "UPDATE main.games SET match = json_set(match, '$.version', version)"
            " WHERE iif(json_valid(match),"  # a damaged row stays as it is
            " version > ifnull(json_extract(match, '$.version'), 0), 0)"
        )
        # Nor is an id given out twice: links, and the drafts in browsers, name records by theirs.
        last_ids = connection.execute(
            "SELECT name, max(seq) FROM (SELECT * FROM main.sqlite_sequence"
            " UNION SELECT * FROM replaced.sqlite_sequence) GROUP BY name"
        ).fetchall()
        connection.execute("DELETE FROM main.sqlite_sequence")
        connection.executemany("INSERT INTO main.sqlite_sequence VALUES (?, ?)", last_ids)
        # Links and passes belong to the computer, and not to the backup.
        connection.execute("DELETE FROM main.host_keys")
        connection.execute("INSERT INTO main.host_keys SELECT * FROM replaced.host_keys")


def move_to_postgresql(settings: Settings) -> None:
    """The SQLite file stays as it is."""
    datafile.require_site(settings.database_file)
    with datafile.exclusive_use(settings), _checked_copy(settings.database_file) as copy:
        _copy_tables(copy, settings.database)
        settings.moved_marker.touch()  # or a command without the variable would act on stale data


@contextmanager
def _checked_copy(file: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as scratch:
        prepare(file, copy := Path(scratch, file.name))
        yield copy


def prepare(file: Path, copy: Path) -> None:
    """Make a copy of a backup that is whole, and migrated to this version."""
    try:
        datafile.verify(file)
        datafile.verify_length(file)
        datafile.copy(file, copy)
        with schema.opened_for_copying(copy) as engine:
            schema.upgrade(engine)
            with engine.connect() as connection:
                for table in database.metadata.sorted_tables:
                    connection.execute(table.select().limit(1)).all()  # it has every column
    except (datafile.Damaged, sa.exc.DBAPIError, sqlite3.Error) as error:
        cause = getattr(error, "orig", error)
        if getattr(cause, "sqlite_errorname", "").startswith(_OUR_OWN_FAULTS):
            raise
        raise NotABackup(
            _(
                "%(file)s is not a whole Kỳ Quán backup (%(cause)s). Nothing was changed.",
                file=file,
                cause=cause,
            )
        ) from error


def refuse_hollow(file: Path, copy: Path) -> None:
    with file.open("rb") as opened:
        was_in_use = opened.read(19).endswith(b"\2")  # the header's mark of a file with a log
    if was_in_use and not _has_users(copy):
        raise Hollow(
            _(
                "%(file)s holds nobody. It was copied without its %(log)s, so put that beside it."
                " Nothing was changed.",
                file=file,
                log=datafile.log_of(file).name,
            )
        )


def _has_users(file: Path) -> bool:
    with schema.opened_for_copying(file) as engine, engine.connect() as connection:
        return bool(connection.scalar(sa.text("SELECT count(*) FROM users")))


def _copy_tables(
    origin: sa.URL | Path, destination: sa.URL | Path, progress: Callable[[], None] = lambda: None
) -> None:
    """Copy one moment of the source into an empty target, whole or not at all."""
    with (
        schema.opened_for_copying(origin) as source,
        schema.opened_for_copying(destination) as target,
    ):
        version = schema.version_of(source) if schema.is_outdated(source) else None
        schema.refuse_newer(target)
        with source.connect() as reading, target.begin() as writing:
            reading.execution_options(yield_per=1000)
            if source.name == "postgresql":  # a SQLite source is a scratch copy, and stays still
                reading.execution_options(isolation_level="REPEATABLE READ")
            schema.migrate(writing, version or "head")
            tables = _tables_in(writing) if version else database.metadata.sorted_tables
            if writing.scalar(sa.text("SELECT count(*) FROM users")):
                raise StartupError(
                    _(
                        "There are users in %(place)s. Use an empty one.",
                        place=schema.name_of(target),
                    )
                )
            for table in reversed(tables):
                writing.execute(table.delete())  # what a server that nobody used has left
            for table in tqdm(tables, unit="table", disable=None, delay=1, leave=False):
                for rows in reading.execute(table.select()).mappings().partitions():
                    writing.execute(table.insert(), [dict(row) for row in rows])
                    progress()
                _continue_numbering(writing, table)


def _tables_in(connection: sa.Connection) -> list[sa.Table]:
    """For a database that an older version wrote, whose tables are not the declared ones."""
    found = sa.MetaData()
    found.reflect(connection)
    return [table for table in found.sorted_tables if table.name != "alembic_version"]


def _continue_numbering(connection: sa.Connection, table: sa.Table) -> None:
    """PostgreSQL does not notice the ids that rows arrive with."""
    if connection.dialect.name == "postgresql" and (key := table.autoincrement_column) is not None:
        sequence = sa.func.pg_get_serial_sequence(table.name, key.name)
        following = sa.func.greatest(sa.func.max(key), 0) + 1
        connection.execute(sa.select(sa.func.setval(sequence, following, False)))


def _set_aside(file: Path) -> Path | None:
    if not datafile.has_site(file):
        return None
    kept = file.parent / f"before-restore-{time.time_ns() // 1_000_000}"
    kept.mkdir()
    for suffix in ("", "-wal", "-shm"):
        if (part := file.with_name(file.name + suffix)).exists():
            part.rename(kept / part.name)
    return kept
