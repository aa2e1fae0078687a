"""What an operator can set."""

import os
import shlex
import shutil
import sys
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path

import platformdirs
import sqlalchemy as sa

from game.catalog import GAMES
from kyquan.terminal import gettext as _

_PACKAGE = Path(__file__).parent
# Holds templates, static and migrations: the package itself in a wheel, its parent in a checkout.
RESOURCES = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
_POSTGRESQL = ("postgresql", "postgres", "postgresql+psycopg")


class StartupError(Exception):
    """One line that says why the server or a command cannot start, and what to do."""


@dataclass(frozen=True)
class Settings:
    data_dir: Path
    host: str = "127.0.0.1"
    public_url: str | None = None
    database_url: str | None = None  # of PostgreSQL; without it, SQLite in the data folder
    redis_url: str | None = None
    most_searches: int | None = None  # at once; without it, as many as the machine has cores for
    prepares_engines: bool = True  # compiles them while the machine is idle
    analysis_engines: dict[str, list[str]] = field(default_factory=dict)  # commands, by game
    runs_engine_work: bool = True  # False leaves the computer's turns and reviews to workers
    has_rate_limits: bool = True
    is_behind_proxy: bool = False
    makes_backups: bool = True

    @classmethod
    def from_environment(cls, host: str, data_dir: Path | None) -> "Settings":
        engines = os.environ.get("KYQUAN_ENGINES")
        if engines and not (engines.isdecimal() and int(engines) > 0):
            raise StartupError(
                _("KYQUAN_ENGINES is %(value)s. Set it to a number from 1 up.", value=repr(engines))
            )
        public_url = _url("KYQUAN_PUBLIC_URL", ("https", "http"))
        settings = cls(
            data_dir=(data_dir or platformdirs.user_data_path("kyquan", False)).absolute(),
            host=host,
            public_url=public_url and public_url.rstrip("/"),
            database_url=_url("KYQUAN_DATABASE_URL", _POSTGRESQL, driver="psycopg"),
            redis_url=_url("KYQUAN_REDIS_URL", ("redis", "rediss"), driver="redis"),
            most_searches=int(engines) if engines else None,
            prepares_engines=_is_on("KYQUAN_PREPARE_ENGINES", default=True),
            analysis_engines={game: _engine_command(game) for game in GAMES},
            runs_engine_work=not _is_on("KYQUAN_WORKERS_ONLY", default=False),
            has_rate_limits=_is_on("KYQUAN_RATE_LIMITS", default=True),
            is_behind_proxy=_is_on("KYQUAN_BEHIND_PROXY", default=False),
            makes_backups=_is_on("KYQUAN_BACKUPS", default=True),
        )
        if not (settings.runs_engine_work or settings.redis_url):
            raise StartupError(
                _("KYQUAN_WORKERS_ONLY needs KYQUAN_REDIS_URL, to hear the workers.")
            )
        if not settings.database_url and settings.moved_marker.exists():
            raise StartupError(
                _(
                    "This site has moved to PostgreSQL, so set KYQUAN_DATABASE_URL."
                    " To use the old file again, delete %(file)s.",
                    file=settings.moved_marker,
                )
            )
        return settings

    @property
    def moved_marker(self) -> Path:
        return self.data_dir / "moved-to-postgresql"

    @property
    def address_note(self) -> Path:
        """Where the server that is using the folder says how to reach it."""
        return self.data_dir / "server.address"

    @property
    def database_file(self) -> Path:
        return self.data_dir / "kyquan.db"

    @property
    def database(self) -> sa.URL:
        if self.database_url:
            return sa.make_url(self.database_url).set(drivername="postgresql+psycopg")
        return sa.URL.create("sqlite", database=str(self.database_file))


def _is_on(name: str, *, default: bool) -> bool:
    value = os.environ.get(name, "").lower()
    if value not in ("", "on", "off"):
        raise StartupError(
            _("%(name)s is %(value)s. Set it to on or off.", name=name, value=repr(value))
        )
    return value == "on" if value else default


def _url(name: str, schemes: tuple[str, ...], driver: str | None = None) -> str | None:
    if not (url := os.environ.get(name, "").strip()):
        return None
    try:
        is_valid = sa.make_url(url).drivername in schemes
    except (sa.exc.ArgumentError, ValueError):
        is_valid = False
    if not is_valid:
        raise StartupError(
            _(
                "%(name)s must be an address that begins with %(scheme)s://.",
                name=name,
                scheme=schemes[0],
            )
        )
    if driver and not find_spec(driver):
        install = f'{sys.executable} -m pip install -c constraints.txt ".[servers]"'
        raise StartupError(
            _("%(name)s needs an extra. In a checkout: %(command)s", name=name, command=install)
        )
    return url


def _engine_command(game: str) -> list[str]:
    name = f"KYQUAN_{game.upper()}_ENGINE"
    text = os.environ.get(name, "")
    try:
        words = [text] if shutil.which(text) else shlex.split(text, posix=os.name == "posix")
    except ValueError as error:
        raise StartupError(
            _("%(name)s cannot be read as a command: %(cause)s.", name=name, cause=error)
        ) from error
    if words and not shutil.which(words[0]):
        raise StartupError(
            _(
                "%(name)s names %(program)s, which is not a program on this computer.",
                name=name,
                program=words[0],
            )
        )
    return words
