"""The operator's commands for data and accounts."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from game.rules import Refusal

if TYPE_CHECKING:
    from kyquan.accounts.users import User
    from kyquan.settings import Settings

data_dir_option = click.option(
    "--data-dir",
    envvar="KYQUAN_DATA_DIR",
    type=click.Path(path_type=Path),
    help="Where users and games are kept.  [default: your data folder]",
)


@contextmanager
def _plain_errors(data_dir: Path | None) -> Iterator["Settings"]:
    from sqlalchemy.exc import DBAPIError

    from kyquan.refusals import explain
    from kyquan.schema import cause_of
    from kyquan.settings import Settings, StartupError

    try:
        yield Settings.from_environment("127.0.0.1", data_dir)
    except Refusal as refusal:
        raise click.ClickException(explain(refusal)["message"]) from refusal
    except DBAPIError as error:
        raise click.ClickException(f"The database failed: {cause_of(error)}") from error
    except (StartupError, OSError, sqlite3.Error) as error:
        raise click.ClickException(str(error)) from error


@contextmanager
def application(data_dir: Path | None) -> Iterator[None]:
    from kyquan.factory import create_app
    from kyquan.schema import require_file

    with _plain_errors(data_dir) as settings:
        if not settings.database_url:
            require_file(settings.database_file)  # a mistyped folder must not look like success
        with create_app(settings).app_context():
            yield


@contextmanager
def _account(name: str, data_dir: Path | None) -> Iterator["User"]:
    from kyquan.accounts import users

    with application(data_dir):
        if (user := users.find_account(name)) is None:
            raise click.ClickException(f"No account is called {name}.")
        yield user


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@data_dir_option
def backup(file: Path, data_dir: Path | None) -> None:
    """Save all users and games to a new file."""
    from kyquan import backups

    with _plain_errors(data_dir) as settings:
        backups.back_up(settings, file)
    click.echo(f"Saved {file}.")


@click.command()
@click.argument("file", type=click.Path(path_type=Path, exists=True, dir_okay=False))
@data_dir_option
def restore(file: Path, data_dir: Path | None) -> None:
    """Replace all users and games with those of a backup. Stop the server first."""
    from kyquan import backups

    with _plain_errors(data_dir) as settings:
        replaced = backups.restore(settings, file)
    click.echo(f"Restored. The earlier data is in {replaced}." if replaced else "Restored.")


@click.command()
@data_dir_option
def move_to_postgresql(data_dir: Path | None) -> None:
    """Copy the data folder's users and games to the empty database at KYQUAN_DATABASE_URL."""
    from kyquan import backups

    with _plain_errors(data_dir) as settings:
        if not settings.database_url:
            raise click.ClickException("Set KYQUAN_DATABASE_URL to the database to move to.")
        backups.move_to_postgresql(settings)
    click.echo(f"Moved. {settings.database_file} is unchanged, and is no longer used.")


@click.command()
@click.argument("name")
@click.option("--password", help="Without this, it is asked for.")
@data_dir_option
def reset_password(name: str, password: str | None, data_dir: Path | None) -> None:
    """Give an account a new password, and log it out everywhere."""
    from kyquan.accounts import moderation, users

    with _account(name, data_dir) as user:
        password = password or click.prompt(
            "New password", hide_input=True, confirmation_prompt=True
        )
        users.set_password(user, password)
        moderation.sign_out_everywhere(user)
    click.echo(f"{user.name} has a new password.")


@click.command()
@click.argument("name")
@click.option("--lift", is_flag=True, help="End the ban.")
@data_dir_option
def ban(name: str, lift: bool, data_dir: Path | None) -> None:
    """Log an account out everywhere, and keep it from logging in."""
    from kyquan.accounts import moderation

    with _account(name, data_dir) as user:
        moderation.set_banned(user, is_banned=not lift)
    click.echo(f"{user.name} can log in again." if lift else f"{user.name} is banned.")


@click.command()
@click.argument("name")
@click.confirmation_option(prompt="This cannot be undone. Delete the account?")
@data_dir_option
def delete_account(name: str, data_dir: Path | None) -> None:
    """Delete an account. Its opponents keep their games."""
    from kyquan.accounts import moderation

    with _account(name, data_dir) as user:
        moderation.delete(user)
    click.echo(f"{user.name} has been deleted.")


@click.command()
@click.argument("state", type=click.Choice(["open", "closed"]))
@data_dir_option
def registration(state: str, data_dir: Path | None) -> None:
    """Allow or stop new accounts. Guests can play either way."""
    from kyquan.accounts import moderation

    with application(data_dir):
        moderation.set_registration(is_open=state == "open")
    click.echo(f"Registration is {state}.")


COMMANDS = (backup, restore, move_to_postgresql, reset_password, ban, delete_account, registration)
