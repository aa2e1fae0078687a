"""The operator's commands for data and accounts."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from game.rules import Refusal
from kyquan.cli.speaking import Command, Failure, marked
from kyquan.terminal import gettext as _

if TYPE_CHECKING:
    from kyquan.accounts.users import User
    from kyquan.settings import Settings

data_dir_option = click.option(
    "--data-dir",
    envvar="KYQUAN_DATA_DIR",
    type=click.Path(path_type=Path),
    help=marked("Where users and games are kept.  [default: your data folder]"),
)


@contextmanager
def _plain_errors(data_dir: Path | None) -> Iterator["Settings"]:
    from sqlalchemy.exc import DBAPIError

    from kyquan.db.schema import cause_of
    from kyquan.factory import REFUSALS
    from kyquan.settings import Settings, StartupError

    try:
        yield Settings.from_environment("127.0.0.1", data_dir)
    except Refusal as refusal:
        raise Failure(_(REFUSALS[refusal.code][1], **refusal.details)) from refusal
    except DBAPIError as error:
        raise Failure(_("The database failed: %(cause)s", cause=cause_of(error))) from error
    except (StartupError, OSError, sqlite3.Error) as error:
        raise Failure(str(error)) from error


@contextmanager
def application(data_dir: Path | None) -> Iterator[None]:
    from kyquan.db import datafile
    from kyquan.factory import create_app
    from kyquan.services import services
    from kyquan.web import i18n

    with _plain_errors(data_dir) as settings:
        if not settings.database_url:
            datafile.require_site(settings.database_file)  # or a typo would look like success
        with create_app(settings, "command").app_context(), i18n.for_terminal():
            try:
                yield
            finally:
                services().database.engine.dispose()  # the last to close empties SQLite's log


@contextmanager
def _account(name: str, data_dir: Path | None) -> Iterator["User"]:
    from kyquan.accounts import names, users

    with application(data_dir):
        found = users.accounts_called(name)
        # A command that cannot be undone takes no guess.
        if not found or names.login_key(found[0].name) != names.login_key(name):
            guess = _("Did you mean %(names)s?", names=" / ".join(each.name for each in found))
            missing = _("No account is called %(name)s.", name=name)
            raise Failure(f"{missing} {guess}" if found else missing)
        yield found[0]


@click.command(cls=Command, help=marked("Save all users and games to a new file."))
@click.argument("file", type=click.Path(path_type=Path))
@data_dir_option
def backup(file: Path, data_dir: Path | None) -> None:
    from kyquan.db import backups

    with _plain_errors(data_dir) as settings:
        backups.back_up(settings, file)
    click.echo(_("Saved %(file)s.", file=file))


@click.command(
    cls=Command,
    help=marked("Replace all users and games with those of a backup. Stop the server first."),
)
@click.argument("file", type=click.Path(path_type=Path, exists=True, dir_okay=False))
@data_dir_option
def restore(file: Path, data_dir: Path | None) -> None:
    from kyquan.db import backups

    with _plain_errors(data_dir) as settings:
        replaced = backups.restore(settings, file)
    click.echo(
        _("Restored. The earlier data is in %(folder)s.", folder=replaced)
        if replaced
        else _("Restored.")
    )


@click.command(
    cls=Command,
    help=marked(
        "Copy the data folder's users and games to the empty database at KYQUAN_DATABASE_URL."
    ),
)
@data_dir_option
def move_to_postgresql(data_dir: Path | None) -> None:
    from kyquan.db import backups

    with _plain_errors(data_dir) as settings:
        if not settings.database_url:
            raise Failure(_("Set KYQUAN_DATABASE_URL to the database to move to."))
        backups.move_to_postgresql(settings)
    click.echo(
        _("Moved. %(file)s is unchanged, and is no longer used.", file=settings.database_file)
    )


@click.command(
    cls=Command, help=marked("Give an account a new password, and log it out everywhere.")
)
@click.argument("name")
@click.option("--password", help=marked("Without this, it is asked for."))
@data_dir_option
def reset_password(name: str, password: str | None, data_dir: Path | None) -> None:
    from kyquan.accounts import moderation

    with _account(name, data_dir) as user:
        password = password or click.prompt(
            _("New password"), hide_input=True, confirmation_prompt=_("Type it again")
        )
        moderation.reset_password(user, password)
    click.echo(_("%(name)s has a new password.", name=user.name))


@click.command(
    cls=Command, help=marked("Log an account out everywhere, and keep it from logging in.")
)
@click.argument("name")
@click.option("--lift", is_flag=True, help=marked("End the ban."))
@data_dir_option
def ban(name: str, lift: bool, data_dir: Path | None) -> None:
    from kyquan.accounts import moderation

    with _account(name, data_dir) as user:
        moderation.set_banned(user, is_banned=not lift)
    click.echo(
        _("%(name)s can log in again.", name=user.name)
        if lift
        else _("%(name)s is banned.", name=user.name)
    )


@click.command(cls=Command, help=marked("Delete an account. Its opponents keep their games."))
@click.argument("name")
@click.option("--yes", is_flag=True, help=marked("Do not ask first."))
@data_dir_option
def delete_account(name: str, yes: bool, data_dir: Path | None) -> None:
    from kyquan.accounts import moderation

    with _account(name, data_dir) as user:
        if not yes:
            click.confirm(_("This cannot be undone. Delete the account?"), abort=True)
        moderation.delete(user)
    click.echo(_("%(name)s has been deleted.", name=user.name))


@click.command(cls=Command, help=marked("Allow or stop new accounts. Guests can play either way."))
@click.argument("state", type=click.Choice(["open", "closed"]))
@data_dir_option
def registration(state: str, data_dir: Path | None) -> None:
    from kyquan.accounts import moderation

    with application(data_dir):
        moderation.set_registration(is_open=state == "open")
    click.echo(_("Registration is open.") if state == "open" else _("Registration is closed."))


@click.command(
    cls=Command,
    help=marked("Print a link that opens the host's page once, or make the account NAME a host."),
)
@click.argument("name", required=False)
@click.option("--remove", is_flag=True, help=marked("The account stops being a host."))
@data_dir_option
def host(name: str | None, remove: bool, data_dir: Path | None) -> None:
    from kyquan.accounts import hosts, moderation
    from kyquan.db import database
    from kyquan.services import services

    if name:
        with _account(name, data_dir) as user:
            moderation.set_host(user, is_host=not remove)
        click.echo(
            _("%(name)s is not a host.", name=user.name)
            if remove
            else _("%(name)s is a host.", name=user.name)
        )
        return
    if remove:
        raise Failure(_("Name the account."))
    with application(data_dir), database.write() as connection:
        secret, settings = hosts.new_link_secret(connection), services().settings
    note = settings.address_note
    url = settings.public_url or (
        note.read_text("utf-8") if note.exists() else "http://localhost:8000"
    )
    click.echo(f"{url}/host#{secret}")
    click.echo(
        _(
            "It works once, for %(minutes)s minutes, at any address of this site.",
            minutes=hosts.LINK_SECONDS // 60,
        ),
        err=True,
    )


COMMANDS = (
    host,
    backup,
    restore,
    move_to_postgresql,
    reset_password,
    ban,
    delete_account,
    registration,
)
