"""What an operator can set, and the folders that the server reads and writes."""

import os
import secrets
import shlex
import shutil
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

import platformdirs
from flask import current_app

from game.catalog import GAMES

_PACKAGE = Path(__file__).parent
# Holds templates, static and migrations: the package itself in a wheel, its parent in a checkout.
RESOURCES = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
DATABASE_FILE, KEY_FILE = "kyquan.db", "secret-key"  # in the data folder


class StartupError(Exception):
    """One line that says why the server or a command cannot start, and what to do."""


@dataclass(frozen=True)
class Settings:
    data_dir: Path
    host: str = "127.0.0.1"
    public_url: str | None = None
    engines_per_game: int = 2
    has_rate_limits: bool = True
    is_behind_proxy: bool = False
    analysis_engines: dict[str, list[str]] = field(default_factory=dict)  # commands, by game
    runs_engine_work: bool = True  # False leaves the computer's turns and reviews to workers

    @classmethod
    def from_environment(cls, host: str, data_dir: Path | None) -> "Settings":
        engines = os.environ.get("KYQUAN_ENGINES", str(cls.engines_per_game))
        if not (engines.isdecimal() and int(engines) > 0):
            raise StartupError(f"KYQUAN_ENGINES is {engines!r}. Set it to a number from 1 up.")
        public_url = os.environ.get("KYQUAN_PUBLIC_URL", "").rstrip("/")
        if public_url and not public_url.startswith(("http://", "https://")):
            raise StartupError("KYQUAN_PUBLIC_URL must begin with http:// or https://.")
        return cls(
            data_dir=(data_dir or platformdirs.user_data_path("kyquan", False)).absolute(),
            host=host,
            public_url=public_url or None,
            engines_per_game=int(engines),
            has_rate_limits=os.environ.get("KYQUAN_RATE_LIMITS") != "off",
            is_behind_proxy=os.environ.get("KYQUAN_BEHIND_PROXY") == "on",
            analysis_engines={game: _engine_command(game) for game in GAMES},
        )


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


def current_settings() -> Settings:
    settings: Settings = current_app.config["SETTINGS"]
    return settings


def prepare_data_dir(folder: Path) -> str:
    """Make sure that the data folder can be written, and return the secret key kept there."""
    key_file = folder / KEY_FILE
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        key_file.touch(mode=0o600)
        if not key_file.read_bytes().strip():
            key_file.write_text(secrets.token_hex(32))
        return key_file.read_text(errors="replace").strip()
    except OSError as error:
        raise StartupError(
            f"Cannot write to the data folder {folder} ({error.strerror})."
            " Choose another with --data-dir."
        ) from error
