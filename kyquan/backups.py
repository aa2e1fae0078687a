"""A backup is a zip file of the database and the secret key, which keeps guests signed in."""

import sqlite3
import tempfile
import time
import zipfile
from contextlib import closing
from pathlib import Path

from kyquan.database import copy_database
from kyquan.settings import DATABASE_FILE, KEY_FILE, StartupError, prepare_data_dir

_RUNNING_WITHIN_MS = 3000  # a server writes its heartbeat twice a second


def back_up(data_dir: Path, file: Path) -> None:
    """Safe while the server runs."""
    if not (data_dir / DATABASE_FILE).is_file():
        raise StartupError(f"There is no database in {data_dir}. Name its folder with --data-dir.")
    with tempfile.TemporaryDirectory() as scratch:
        copy_database(data_dir / DATABASE_FILE, Path(scratch, DATABASE_FILE))
        file.touch(mode=0o600, exist_ok=False)
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.write(Path(scratch, DATABASE_FILE), DATABASE_FILE)
            archive.write(data_dir / KEY_FILE, KEY_FILE)


def restore(data_dir: Path, file: Path) -> Path | None:
    """Replace the data with a backup's. Returns the folder to which any earlier data went."""
    with tempfile.TemporaryDirectory() as scratch:
        try:
            with zipfile.ZipFile(file) as archive:
                database, key = (
                    Path(archive.extract(DATABASE_FILE, scratch)),
                    archive.read(KEY_FILE),
                )
            _last_heartbeat(database)
        except (zipfile.BadZipFile, KeyError, sqlite3.Error) as error:
            raise StartupError(
                f"{file} is not a whole Kỳ Quán backup. Nothing was changed."
            ) from error
        prepare_data_dir(data_dir)
        replaced = _set_aside(data_dir)
        copy_database(database, data_dir / DATABASE_FILE)
    (data_dir / KEY_FILE).write_bytes(key)
    return replaced


def _set_aside(data_dir: Path) -> Path | None:
    database = data_dir / DATABASE_FILE
    if not database.exists():
        return None
    try:
        if abs(time.time() * 1000 - _last_heartbeat(database)) < _RUNNING_WITHIN_MS:
            raise StartupError("A server is using this data folder. Stop it, and wait a moment.")
    except sqlite3.Error:
        pass  # a damaged database is a usual reason to restore
    kept = data_dir / f"before-restore-{time.time_ns() // 1_000_000}"
    kept.mkdir()
    (kept / KEY_FILE).touch(mode=0o600)
    (kept / KEY_FILE).write_bytes((data_dir / KEY_FILE).read_bytes())
    for suffix in ("", "-wal", "-shm"):
        if (part := data_dir / f"{DATABASE_FILE}{suffix}").exists():
            part.rename(kept / part.name)
    return kept


def _last_heartbeat(database: Path) -> int:
    with closing(sqlite3.connect(database)) as connection:
        return int(connection.execute("SELECT coalesce(max(at), 0) FROM heartbeat").fetchone()[0])
