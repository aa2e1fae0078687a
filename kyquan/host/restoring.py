"""Putting a backup in the place of a site that is running, with people on it.

The backup is checked and migrated in a scratch copy. Then every other writer is refused, the site
is saved, and one SQLite transaction replaces its contents. Open pages reload themselves.
"""

import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import IO

from flask import current_app
from gevent.event import Event

from game.rules import Refusal
from kyquan.accounts import hosts
from kyquan.db import backups, database, datafile, schema, shelf
from kyquan.host import backing_up, overview
from kyquan.host.views import BackupContents
from kyquan.play import timekeeper
from kyquan.play.recent import RecentGames
from kyquan.services import services
from kyquan.web import security
from kyquan.work import pool

MOST_BYTES = 2_000_000_000
_PART_BYTES = 256_000


def is_offered() -> bool:
    """Other servers and workers would go on with what they remember."""
    return not (services().settings.database_url or services().settings.redis_url)


def wait_for_end() -> None:
    """A request that comes during a restore is answered from the restored site."""
    while restored := services().host.restored:
        restored.wait()
    services().database.note_era()


def receive(upload: IO[bytes], size: int) -> Path:
    """Keep an uploaded backup with the others, if it is one."""
    settings = services().settings
    with _scratch(3 * size) as scratch:
        with (file := scratch / "upload.db").open("wb") as written:
            while part := upload.read(_PART_BYTES):
                backing_up.in_thread(written.write, part)
        pool.run(_prepare, file, copy := scratch / "checked.db")
        copy.replace(kept := shelf.new_place(settings, "uploaded", now := time.time()))
        shelf.thin(settings, now)
    return kept


def contents(file: Path) -> BackupContents:
    """What a host needs to see before she agrees."""
    with backing_up.refusing_failures():
        then = backing_up.in_thread(_counts, file)
        _, people, games = backing_up.in_thread(_counts, services().settings.database_file)
    return BackupContents(file.name, *then, people, games)


def restore(file: Path) -> None:
    """The caller stays a host, whoever the backup's hosts are."""
    settings = services().settings
    room = 3 * file.stat().st_size + overview.data_bytes()
    with services().host.backing_up, _scratch(room) as scratch:
        pool.run(_prepare, file, copy := scratch / "checked.db")
        with _everyone_waiting():
            kept = shelf.new_place(settings, "replaced", now := time.time())
            backing_up.in_thread(backups.back_up, settings, kept)
            backing_up.in_thread(backups.follow_on, copy, kept)
            backing_up.in_thread(datafile.overwrite, copy, settings.database_file)
            _start_afresh()
        shelf.thin(settings, now)


@contextmanager
def _scratch(room: int) -> Iterator[Path]:
    if not is_offered():
        raise Refusal("cannot-restore")
    with backing_up.refusing_failures():
        backing_up.require_room(room)
        datafile.prepare_folder(folder := shelf.folder(services().settings))
        scratch = tempfile.TemporaryDirectory(prefix=datafile.UNFINISHED, dir=folder)
        try:
            yield Path(scratch.name)
        finally:
            backing_up.in_thread(scratch.cleanup)


def _prepare(file: Path, copy: Path) -> None:
    try:
        backups.prepare(file, copy)
        backups.refuse_hollow(file, copy)
    except schema.TooNew as error:
        raise Refusal("backup-too-new") from error
    except backups.Hollow as error:
        raise Refusal("backup-holds-nobody") from error
    except backups.NotABackup as error:
        raise Refusal("not-a-backup") from error


@contextmanager
def _everyone_waiting() -> Iterator[None]:
    state, helpers = services().host, services().pool
    state.restored = restored = Event()
    was_started = helpers.is_started
    try:
        with services().database.sole_writer():
            helpers.close()  # they write without asking the server
            _end_sockets()
            try:
                yield
            finally:
                helpers.close()  # for work that was waiting for a helper
                _end_sockets()
    finally:
        helpers.is_started, state.restored = was_started, None
        restored.set()


def _end_sockets() -> None:
    for socket in list(services().connections.owners):
        services().sockets.server.disconnect(socket, namespace="/", ignore_queue=True)


def _start_afresh() -> None:
    services().recent_games, services().last_beat = RecentGames(), 0
    security.change_key(current_app, schema.signing_key())
    timekeeper.now()  # the time since the backup is downtime, and no flag falls for it
    with database.write() as connection:
        hosts.give_pass(connection)


def _counts(file: Path) -> tuple[int | None, int, int]:
    query = """SELECT (SELECT at FROM heartbeat), (SELECT count(*) FROM users),
        (SELECT count(*) FROM games)"""
    with closing(sqlite3.connect(file)) as connection:
        last_used_at, people, games = connection.execute(query).fetchone()
    return last_used_at, people, games
