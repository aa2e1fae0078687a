"""Opens the database at start-up, and brings its tables up to date."""

import secrets
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from flask import Flask

from game.rules import Refusal
from kyquan import database
from kyquan.settings import RESOURCES, Settings, StartupError

# One row: the key that signs cookies. Here, every server shares it and every backup has it.
secret_key = sa.Table("secret_key", database.metadata, sa.Column("key", sa.Text, primary_key=True))


def init_app(app: Flask) -> None:
    settings: Settings = app.config["SETTINGS"]
    if not settings.database_url:
        prepare_file(settings.database_file)
    engine = app.extensions["database"] = database.open_engine(settings.database)
    try:
        if is_outdated(engine) and not settings.database_url:
            file = settings.database_file
            copy_file(file, file.with_stem(f"{file.stem}-version-{_version(engine)}"))
        with app.app_context(), database.write() as connection:
            migrate(connection)
            if (key := connection.scalar(sa.select(secret_key))) is None:
                connection.execute(secret_key.insert(), {"key": (key := secrets.token_hex(32))})
    except (sa.exc.DBAPIError, Refusal) as error:
        advice = (
            "Check KYQUAN_DATABASE_URL." if settings.database_url else "Try another --data-dir."
        )
        raise StartupError(
            f"Cannot open {name_of(engine)} ({cause_of(error)}). {advice}"
        ) from error
    app.secret_key = key


def prepare_file(file: Path) -> None:
    """Make sure that the data folder can be written, and that only its owner reads the file."""
    try:
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=file.parent).close()
        if not file.exists():  # closing a file would drop this process's locks on it
            file.touch(mode=0o600)
    except OSError as error:
        raise StartupError(
            f"Cannot write to the data folder {file.parent} ({error.strerror})."
            " Choose another with --data-dir."
        ) from error


def require_file(file: Path) -> None:
    if not file.is_file():
        raise StartupError(
            f"There is no database in {file.parent}. Name its folder with --data-dir."
        )


def is_outdated(engine: sa.Engine) -> bool:
    """Whether an older version wrote the database. One that a newer version wrote is refused."""
    refuse_newer(engine)
    return _version(engine) in _known_versions()[1:]


def refuse_newer(engine: sa.Engine) -> None:
    if _version(engine) not in (None, *_known_versions()):
        raise StartupError(f"A newer Kỳ Quán wrote {name_of(engine)}. Upgrade to open it.")


def migrate(connection: sa.Connection, version: str = "head") -> None:
    config = _config()
    config.attributes["connection"] = connection
    command.upgrade(config, version)


def copy_file(source: Path, target: Path) -> None:
    """A consistent copy of a SQLite database, even of one that is being written."""
    target.touch(mode=0o600)
    with closing(sqlite3.connect(source)) as original, closing(sqlite3.connect(target)) as copy:
        original.backup(copy)


def name_of(engine: sa.Engine) -> str:
    """For a message, so without the password."""
    url = engine.url.set(drivername=engine.name, query={})
    return f"the database {url.database if engine.name == 'sqlite' else url}"


def cause_of(error: BaseException) -> str:
    """The driver's own first line."""
    while error.__cause__:
        error = error.__cause__
    return str(error).partition("\n")[0]


def _version(engine: sa.Engine) -> str | None:
    with engine.connect() as connection:
        return MigrationContext.configure(connection).get_current_revision()


def _known_versions() -> list[str]:
    """The newest first."""
    return [each.revision for each in ScriptDirectory.from_config(_config()).walk_revisions()]


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(RESOURCES / "migrations").replace("%", "%%"))
    return config
