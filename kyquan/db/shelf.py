"""The backups that the server keeps in its data folder, and which of them it lets go."""

import re
import shutil
import time
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal, NamedTuple, cast

from kyquan.db import datafile
from kyquan.settings import Settings

Kind = Literal["daily", "manual", "upgrade", "replaced", "uploaded"]

_NAME = re.compile(r"(daily|manual|replaced|uploaded)-(\d{8}-\d{6})\.db")
_STAMP = "%Y%m%d-%H%M%S"
# Of the daily ones, the newest in each of so many days, weeks and months.
_PERIODS = {"%Y-%j": 7, "%G-%V": 5, "%Y-%m": 12}
_NEWEST: dict[Kind, int] = {"manual": 5, "upgrade": 5, "replaced": 10, "uploaded": 2}
_ABANDONED_AFTER_SECONDS = 24 * 3600


class Backup(NamedTuple):
    made_at: datetime  # in the server's time zone
    kind: Kind
    file: Path


def folder(settings: Settings) -> Path:
    return settings.data_dir / "backups"


def new_place(settings: Settings, kind: Kind, now: float) -> Path:
    datafile.prepare_folder(settings.data_dir)
    datafile.prepare_folder(folder(settings))
    while True:
        file = folder(settings) / f"{kind}-{datetime.fromtimestamp(now, UTC):{_STAMP}}.db"
        if not file.exists():
            return file
        now += 1


def place_before_upgrade(settings: Settings, version: str | None) -> Path:
    return settings.data_dir / f"kyquan-version-{version}.db"


def listing(settings: Settings) -> list[Backup]:
    """The newest first. A file that someone has given another name is theirs, and is left out."""
    found = []
    for file in folder(settings).glob("*.db"):
        if parts := _NAME.fullmatch(file.name):
            with suppress(ValueError, OverflowError, OSError):  # no such date
                made_at = datetime.strptime(parts[2], _STAMP).replace(tzinfo=UTC).astimezone()
                found.append(Backup(made_at, cast(Kind, parts[1]), file))
    for file in settings.data_dir.glob("kyquan-version-[0-9][0-9][0-9][0-9].db"):
        with suppress(OSError):
            made_at = datetime.fromtimestamp(file.stat().st_mtime).astimezone()
            found.append(Backup(made_at, "upgrade", file))
    return sorted(found, reverse=True)


def unwanted(backups: Sequence[Backup], now: float) -> list[Backup]:
    """It counts the periods that have a backup, so a long holiday or a wrong clock costs none."""
    past = sorted((each for each in backups if each.made_at.timestamp() <= now), reverse=True)
    kept: set[Backup] = set()
    for kind, count in _NEWEST.items():
        kept.update([each for each in past if each.kind == kind][:count])
    for period, count in _PERIODS.items():
        newest: dict[str, Backup] = {}
        for each in past:
            if each.kind == "daily":
                newest.setdefault(each.made_at.strftime(period), each)
        kept.update(list(newest.values())[:count])
    return [each for each in past if each not in kept]


def thin(settings: Settings, now: float) -> None:
    for each in unwanted(listing(settings), now):
        with suppress(OSError):  # Windows keeps a file that is being downloaded
            each.file.unlink()
    for left in folder(settings).glob(f"{datafile.UNFINISHED}*"):
        with suppress(OSError):
            if time.time() - left.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
                shutil.rmtree(left)
