"""Backups that a running server makes: one a day, and one when the host asks."""

import logging
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import Any, TypeVar

import gevent
import sqlalchemy as sa

from game.rules import Refusal
from kyquan.accounts.tables import users
from kyquan.db import backups, database, datafile, schema, shelf
from kyquan.host import overview
from kyquan.services import services
from kyquan.settings import StartupError
from kyquan.work import loops, pool

log = logging.getLogger(__name__)

T = TypeVar("T")

_FIRST_AFTER_SECONDS = 60  # a start has enough to do
_LOOK_EVERY_SECONDS = 600
_WATCHED_SECONDS = 4


def keep_daily() -> None:
    """A loop must come round every few seconds, so a backup runs beside it."""
    state, now = services().host, time.monotonic()
    if state.next_look is None:
        state.next_look = now + _FIRST_AFTER_SECONDS
    if now >= state.next_look and not state.daily_backup:
        state.next_look = now + _LOOK_EVERY_SECONDS
        state.daily_backup = loops.spawn(make_if_due, time.time())
    if state.daily_backup:
        state.daily_backup.join(_WATCHED_SECONDS)  # which lets a short one finish before a stop


def make_if_due(now: float) -> None:
    state, settings = services().host, services().settings
    days = {each.made_at.date() for each in shelf.listing(settings) if each.kind == "daily"}
    if date.fromtimestamp(now) in days or not settings.makes_backups:
        return
    with database.read() as connection:
        if not connection.scalar(sa.select(users.c.id).limit(1)):
            return
    try:
        make("daily", now)
    except Refusal:
        state.has_backup_failed = True
        raise


def make(kind: shelf.Kind, now: float) -> Path:
    state, settings = services().host, services().settings
    with state.backing_up, refusing_failures():
        require_room(overview.data_bytes())
        file = shelf.new_place(settings, kind, now)
        if settings.database_url:  # that is a loop in Python, which a thread would not hide
            pool.run(backups.back_up, settings, file, callback=lambda: None)
        else:
            in_thread(backups.back_up, settings, file)
        shelf.thin(settings, now)
    state.has_backup_failed = False
    return file


def find(name: str) -> shelf.Backup:
    for each in shelf.listing(services().settings):
        if each.file.name == name:
            return each
    raise Refusal("backup-not-found")


def require_room(size: int) -> None:
    free = overview.free_bytes()
    if free is not None and free - size < database.RESERVED_BYTES:
        raise Refusal("no-room-for-backup")


@contextmanager
def refusing_failures() -> Iterator[None]:
    try:
        yield
    except (StartupError, datafile.Damaged, OSError, sqlite3.Error, sa.exc.DBAPIError) as error:
        cause = schema.cause_of(error) if isinstance(error, sa.exc.DBAPIError) else error
        log.error("A backup failed: %s", cause)
        raise Refusal("backup-failed") from error


def in_thread(work: Callable[..., T], *arguments: Any) -> T:
    """For work that is all inside SQLite or the file system, which let the games go on."""

    def caught() -> T | Exception:
        try:
            return work(*arguments)
        except Exception as error:  # noqa: BLE001 (raised in the thread, it would print a traceback)
            return error

    result: T | Exception = gevent.get_hub().threadpool.apply(caught)
    if isinstance(result, Exception):
        raise result
    return result
