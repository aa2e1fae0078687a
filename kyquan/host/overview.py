"""The state of the site, as the host's page shows it."""

import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import sqlalchemy as sa

from game.rules import Refusal
from kyquan.accounts.users import is_registration_open
from kyquan.computer.service import engine_states
from kyquan.db import choices, database, datafile, shelf
from kyquan.host import joining
from kyquan.host.views import HostOverview, ShelvedBackup
from kyquan.play.tables import games
from kyquan.services import services
from kyquan.web.payloads import one_line

LONGEST_SITE_NAME = 40
_MOST_COUNTED = 100_000


def build() -> HostOverview:
    state = services().host
    backups = [shelved(each) for each in shelf.listing(services().settings)]
    playing = sa.select(sa.func.count()).select_from(games).where(games.c.status == "playing")
    with database.read() as connection:
        games_in_play = connection.scalar(playing) or 0
    return HostOverview(
        joining=joining.describe(),
        site_name=choices.get("site-name"),
        is_registration_open=is_registration_open(),
        people_here=len(services().attendance.newest(_MOST_COUNTED)),
        games_in_play=games_in_play,
        engines=engine_states(),
        data_bytes=data_bytes(),
        backup_bytes=sum(each.size for each in backups),
        free_bytes=free_bytes(),
        errors=list(state.errors.values())[::-1],
        backups=backups,
        has_backup_failed=state.has_backup_failed,
    )


def shelved(backup: shelf.Backup) -> ShelvedBackup:
    made_at = int(backup.made_at.timestamp() * 1000)
    return ShelvedBackup(backup.file.name, backup.kind, made_at, _size(backup.file))


def data_bytes() -> int:
    if file := services().database.file:
        return _size(file) + _size(datafile.log_of(file))
    with database.read() as connection:
        return int(connection.scalar(sa.text("SELECT pg_database_size(current_database())")))


def free_bytes() -> int | None:
    folder = services().settings.data_dir
    for place in (folder, *folder.parents):  # with PostgreSQL, the folder may not be there yet
        with suppress(OSError):
            return shutil.disk_usage(place).free
    return None


def _size(file: Path) -> int:
    with suppress(OSError):
        return file.stat().st_size
    return 0


def name_site(name: str) -> None:
    if len(name := one_line(name)) > LONGEST_SITE_NAME:
        raise Refusal("site-name-length", most=LONGEST_SITE_NAME)
    choices.put("site-name", name)


def way_to_stop() -> Callable[[], None] | None:
    """Stopping one of several servers would only send its players to the next."""
    return None if services().settings.redis_url else services().host.stop
