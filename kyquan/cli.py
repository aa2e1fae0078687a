"""The `kyquan` command.

Each command imports what it needs when it runs, which keeps gevent's patching out of the engine
and Numba out of the server.
"""

from pathlib import Path
from typing import IO

import click

from game.catalog import GAMES
from kyquan import admin_cli, puzzles_cli


class _ServeByDefault(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        names_no_command = not args or (
            args[0].startswith("-") and args[0] not in ("--help", "--version")
        )
        return super().parse_args(ctx, ["serve", *args] if names_no_command else args)


@click.group(cls=_ServeByDefault, commands=[*admin_cli.COMMANDS, *puzzles_cli.COMMANDS])
@click.version_option(package_name="kyquan")
def main() -> None:
    """Chess and Xiangqi for everyone on your network. With no command, it serves."""


@main.command(context_settings={"show_default": True})
@click.option("--host", default="0.0.0.0", envvar="KYQUAN_HOST", help="The address to listen on.")  # noqa: S104
@click.option("--port", default=8000, envvar="KYQUAN_PORT", type=click.IntRange(0, 65535))
@admin_cli.data_dir_option
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
def serve(host: str, port: int, data_dir: Path | None, no_browser: bool) -> None:
    """Start the server."""
    from gevent import monkey

    monkey.patch_all()

    from kyquan import launcher
    from kyquan.settings import Settings, StartupError

    try:
        launcher.serve(Settings.from_environment(host, data_dir), port, open_browser=not no_browser)
    except StartupError as error:
        raise click.ClickException(str(error)) from error


@main.command()
@admin_cli.data_dir_option
def worker(data_dir: Path | None) -> None:
    """Play the computer's turns and review games for servers that share a database and Redis."""
    from gevent import monkey

    monkey.patch_all()

    from kyquan import launcher
    from kyquan.settings import Settings, StartupError

    try:
        launcher.work(Settings.from_environment("127.0.0.1", data_dir))
    except StartupError as error:
        raise click.ClickException(str(error)) from error


@main.command()
@click.argument("file", type=click.File("rb"))
@click.option("--to", type=click.Choice(["pgn", "json"]), default="pgn", show_default=True)
@click.option(
    "--notation",
    type=click.Choice(
        sorted({name for rules in GAMES.values() for name in rules.records.notations})
    ),
    help="For PGN.  [default: san or wxf]",
)
def convert(file: IO[bytes], to: str, notation: str | None) -> None:
    """Read a file of games in any supported format. With - as FILE, read standard input."""
    from kyquan.convert import convert

    if not convert(file, to, notation):
        raise SystemExit(1)


@main.command()
@click.argument("game", type=click.Choice(list(GAMES)))
def engine(game: str) -> None:
    """Run the engine, speaking UCI on standard input and output."""
    from game.engine.selection import select

    select(game)

    from game.engine import uci

    uci.serve()
