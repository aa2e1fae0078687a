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
from flask import current_app

from game.catalog import GAMES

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
    engines_per_game: int = 2
    analysis_engines: dict[str, list[str]] = field(default_factory=dict)  # commands, by game
    runs_engine_work: bool = True  # False leaves the computer's turns and reviews to workers
    has_rate_limits: bool = True
    is_behind_proxy: bool = False

    @classmethod
    def from_environment(cls, host: str, data_dir: Path | None) -> "Settings":
        engines = os.environ.get("KYQUAN_ENGINES", str(cls.engines_per_game))
        if not (engines.isdecimal() and int(engines) > 0):
            raise StartupError(f"KYQUAN_ENGINES is {engines!r}. Set it to a number from 1 up.")
        public_url = _url("KYQUAN_PUBLIC_URL", ("https", "http"))
        settings = cls(
            data_dir=(data_dir or platformdirs.user_data_path("kyquan", False)).absolute(),
            host=host,
            public_url=public_url and public_url.rstrip("/"),
            database_url=_url("KYQUAN_DATABASE_URL", _POSTGRESQL, driver="psycopg"),
            redis_url=_url("KYQUAN_REDIS_URL", ("redis", "rediss"), driver="redis"),
            engines_per_game=int(engines),
            analysis_engines={game: _engine_command(game) for game in GAMES},
            runs_engine_work=not _is_on("KYQUAN_WORKERS_ONLY", default=False),
            has_rate_limits=_is_on("KYQUAN_RATE_LIMITS", default=True),
            is_behind_proxy=_is_on("KYQUAN_BEHIND_PROXY", default=False),
        )
        if not (settings.runs_engine_work or settings.redis_url):
            raise StartupError("KYQUAN_WORKERS_ONLY needs KYQUAN_REDIS_URL, to hear the workers.")
        if not settings.database_url and settings.moved_marker.exists():
            raise StartupError(
                "This site has moved to PostgreSQL, so set KYQUAN_DATABASE_URL."
                f" To use the old file again, delete {settings.moved_marker}."
            )
        return settings

    @property
    def moved_marker(self) -> Path:
        return self.data_dir / "moved-to-postgresql"

    @property
    def database_file(self) -> Path:
        return self.data_dir / "kyquan.db"

    @property
    def database(self) -> sa.URL:
        if self.database_url:
            return sa.make_url(self.database_url).set(drivername="postgresql+psycopg")
        return sa.URL.create("sqlite", database=str(self.database_file))


def current_settings() -> Settings:
    settings: Settings = current_app.config["SETTINGS"]
    return settings


def _is_on(name: str, *, default: bool) -> bool:
    value = os.environ.get(name, "").lower()
    if value not in ("", "on", "off"):
        raise StartupError(f"{name} is {value!r}. Set it to on or off.")
    return value == "on" if value else default


def _url(name: str, schemes: tuple[str, ...], driver: str | None = None) -> str | None:
    if not (url := os.environ.get(name, "").strip()):
        return None
    try:
        is_valid = sa.make_url(url).drivername in schemes
    except (sa.exc.ArgumentError, ValueError):
        is_valid = False
    if not is_valid:
        raise StartupError(f"{name} must be an address that begins with {schemes[0]}://.")
    if driver and not find_spec(driver):
        install = f'{sys.executable} -m pip install -c constraints.txt ".[servers]"'
        raise StartupError(f"{name} needs an extra. In a checkout: {install}")
    return url


def _engine_command(game: str) -> list[str]:
    name = f"KYQUAN_{game.upper()}_ENGINE"
    text = os.environ.get(name, "")
    try:
        words = [text] if shutil.which(text) else shlex.split(text, posix=os.name == "posix")
    except ValueError as error:
        raise StartupError(f"{name} cannot be read as a command: {error}.") from error
    if words and not shutil.which(words[0]):
        raise StartupError(f"{name} names {words[0]}, which is not a program on this computer.")
    return words
