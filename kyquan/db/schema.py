"""Opens the database at start-up, and brings its tables up to date."""

import secrets
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from game.rules import Refusal
from kyquan.db import database, datafile
from kyquan.services import services
from kyquan.settings import RESOURCES, Settings, StartupError
from kyquan.terminal import gettext as _

# One row: the key that signs cookies. Here, every server shares it and every backup has it.
secret_key = sa.Table("secret_key", database.metadata, sa.Column("key", sa.Text, primary_key=True))


class TooNew(StartupError):
    """A newer version wrote the database."""


def open_site(before_upgrade: Callable[[Settings], None]) -> str:
    """Returns the key that signs cookies."""
    opened, settings = services().database, services().settings
    try:
        if file := opened.file:
            _prepare_file(file)
        # Servers that start together wait here, for as long as the first one's backup takes.
        with opened_for_copying(settings.database) as engine, engine.begin() as waiting:
            database.lock(waiting, "upgrade")
            if is_outdated(opened.engine):
                before_upgrade(settings)
            with database.write("schema") as connection:
                migrate(connection)
        key = signing_key()
    except (sa.exc.DBAPIError, sqlite3.Error, OSError, Refusal) as error:
        advice = _("Check KYQUAN_DATABASE_URL.")
        if opened.file or isinstance(error, OSError):
            advice = _("Check that the disk has room, and that no other program has the file open.")
        place, cause = name_of(opened.engine), cause_of(error)
        message = _("Cannot open %(place)s (%(cause)s).", place=place, cause=cause)
        raise StartupError(f"{message} {advice}") from error
    opened.watch_files()
    return key


def signing_key() -> str:
    """A site that has none gets one."""
    with database.write("schema") as connection:
        if (key := connection.scalar(sa.select(secret_key))) is None:
            connection.execute(secret_key.insert(), {"key": (key := secrets.token_hex(32))})
    return str(key)


def stored_key() -> str:
    """For a helper, whose server has opened the site."""
    with database.read() as connection:
        key = connection.scalar(sa.select(secret_key))
    services().database.watch_files()
    return str(key)


def _prepare_file(file: Path) -> None:
    """Make a new site only where there has been none."""
    datafile.prepare_folder(file.parent)
    if not datafile.has_site(file):
        with datafile.replacing(file) as new, opened_for_copying(new) as empty:
            upgrade(empty)
    datafile.require_whole(file)
    datafile.mark_of(file).touch(mode=0o600)


@contextmanager
def opened_for_copying(place: sa.URL | Path) -> Iterator[sa.Engine]:
    url = sa.URL.create("sqlite", database=str(place)) if isinstance(place, Path) else place
    engine = database.open_engine(url, is_for_copying=True)
    try:
        yield engine
    finally:
        engine.dispose()


def upgrade(scratch: sa.Engine) -> None:
    """Migrate a SQLite file that nobody else has open."""
    refuse_newer(scratch)
    with scratch.begin() as connection:
        connection.exec_driver_sql("BEGIN")  # or each statement would wait for the disk
        migrate(connection)


def is_outdated(engine: sa.Engine) -> bool:
    """Whether an older version wrote the database. One that a newer version wrote is refused."""
    refuse_newer(engine)
    return version_of(engine) in _known_versions()[1:]


def refuse_newer(engine: sa.Engine) -> None:
    if version_of(engine) not in (None, *_known_versions()):
        raise TooNew(
            _("A newer Kỳ Quán wrote %(place)s. Upgrade to open it.", place=name_of(engine))
        )


def migrate(connection: sa.Connection, version: str = "head") -> None:
    config = _config()
    config.attributes["connection"] = connection
    command.upgrade(config, version)


def name_of(engine: sa.Engine) -> str:
    """For a message, so without the password."""
    url = engine.url.set(drivername=engine.name, query={})
    return _("the database %(name)s", name=url.database if engine.name == "sqlite" else url)


def cause_of(error: BaseException) -> str:
    """The driver's own first line."""
    while error.__cause__:
        error = error.__cause__
    return str(error).partition("\n")[0]


def version_of(engine: sa.Engine) -> str | None:
    with engine.connect() as connection:
        return MigrationContext.configure(connection).get_current_revision()


def _known_versions() -> list[str]:
    """The newest first."""
    return [each.revision for each in ScriptDirectory.from_config(_config()).walk_revisions()]


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(RESOURCES / "migrations").replace("%", "%%"))
    return config
