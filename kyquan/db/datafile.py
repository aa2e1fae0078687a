"""The SQLite file as a file: checking it, copying it, and keeping it to one server."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import filelock

from kyquan.settings import Settings, StartupError
from kyquan.terminal import gettext as _

UNFINISHED = "unfinished-"  # how the name of a scratch folder begins


class Damaged(Exception):
    """Says what is wrong with a file that should hold a site."""


class InUse(StartupError):
    """Another process has the data folder. It has no address while it is starting."""

    def __init__(self, message: str, url: str) -> None:
        super().__init__(message)
        self.url = url


def log_of(file: Path) -> Path:
    """SQLite writes here first."""
    return file.with_name(f"{file.name}-wal")


def mark_of(file: Path) -> Path:
    """Stays behind if the file is moved or deleted, so that no empty site takes its place."""
    return file.with_name(f"{file.name}-was-here")


def verify(file: Path) -> None:
    """Raises Damaged unless the file is a whole database of ours."""
    # Before SQLite sees it: it would take an empty file for a new database, and delete its log.
    if not file.exists():
        raise Damaged(_("it is missing"))
    if not file.stat().st_size:
        raise Damaged(_("it is empty"))
    try:
        with closing(sqlite3.connect(file)) as connection:
            (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
            is_ours = connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'heartbeat'")
            if verdict != "ok" or not is_ours.fetchone():
                raise Damaged(
                    _("it holds no site") if verdict == "ok" else verdict.splitlines()[-1]
                )
    except sqlite3.OperationalError:
        raise  # it cannot be reached, which says nothing of what it holds
    except sqlite3.DatabaseError as error:
        raise Damaged(str(error)) from error


def verify_length(file: Path) -> None:
    """SQLite reads the missing end of a last page as zeros, which its own check can miss."""
    with closing(sqlite3.connect(file)) as connection:
        pages = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        (length,) = connection.execute(pages).fetchone()
    if file.stat().st_size < length and not log_of(file).exists():
        raise Damaged(_("its end is missing"))


def require_whole(file: Path) -> None:
    try:
        verify(file)
    except Damaged as damage:
        raise StartupError(
            _(
                "%(file)s is damaged (%(damage)s). Nothing was changed. Put a backup from"
                " %(backups)s in its place with: kyquan restore FILE.db. To begin an empty site"
                " instead, move every file named %(name)s… to another folder, and then restore a"
                " backup on the host's page.",
                file=file,
                damage=damage,
                backups=file.with_name("backups"),
                name=file.name,
            )
        ) from damage


def has_site(file: Path) -> bool:
    """Whether there is one, or what is left of one."""
    return file.exists() or log_of(file).exists() or mark_of(file).exists()


def require_site(file: Path) -> None:
    if not has_site(file):
        raise StartupError(
            _(
                "There is no database in %(folder)s. Name its folder with --data-dir.",
                folder=file.parent,
            )
        )


def copy(source: Path, target: Path) -> None:
    """A consistent copy, even of a database that is being written."""
    target.touch(mode=0o600)
    with closing(sqlite3.connect(source)) as original, closing(sqlite3.connect(target)) as copied:
        original.backup(copied)
        copied.execute("PRAGMA journal_mode = DELETE")  # or reading it would need to write


def overwrite(source: Path, live: Path) -> None:
    """Replace all that a database holds in one transaction, while others have it open."""

    def give_up_if_locked(status: int, _left: int, _pages: int) -> None:
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise sqlite3.OperationalError("database is locked")

    with closing(sqlite3.connect(source)) as new, closing(sqlite3.connect(live)) as replaced:
        if (size := replaced.execute("PRAGMA page_size").fetchone()) != new.execute(
            "PRAGMA page_size"
        ).fetchone():
            new.executescript(f"PRAGMA page_size = {size[0]}; VACUUM")  # a log takes only one size
        new.backup(replaced, progress=give_up_if_locked)


@contextmanager
def replacing(file: Path) -> Iterator[Path]:
    """An empty private file that takes this name only once it is finished."""
    with tempfile.TemporaryDirectory(prefix=UNFINISHED, dir=file.parent) as scratch:
        (unfinished := Path(scratch, file.name)).touch(mode=0o600)
        yield unfinished
        unfinished.replace(file)


def prepare_folder(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise StartupError(
            _(
                "Cannot write to the data folder %(folder)s (%(cause)s)."
                " Choose another with --data-dir.",
                folder=folder,
                cause=error.strerror,
            )
        ) from error


@contextmanager
def exclusive_use(settings: Settings) -> Iterator[None]:
    """Two servers on one folder would each take the other's players for absent."""
    prepare_folder(settings.data_dir)
    lock = filelock.FileLock(settings.data_dir / "server.lock", thread_local=False)
    try:
        lock.acquire(blocking=False)
    except filelock.Timeout as error:
        note = settings.address_note
        url = note.read_text("utf-8") if note.exists() else ""
        message = _(
            "Kỳ Quán is already running at %(place)s with the data in %(folder)s."
            " Use that one, or stop it first.",
            place=url or _("another address"),
            folder=settings.data_dir,
        )
        raise InUse(message, url) from error
    try:
        settings.address_note.unlink(missing_ok=True)  # left by a server that was killed
        yield
    finally:
        lock.release()
