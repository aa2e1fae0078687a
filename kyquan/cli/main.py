"""The `kyquan` command.

Each command imports what it needs when it runs, which keeps gevent's patching out of the engine
and Numba out of the server.
"""

from pathlib import Path
from typing import IO

import click

from game.catalog import GAMES, VARIANTS
from kyquan.cli import admin, library, puzzles
from kyquan.cli.speaking import Command, Failure, marked, tolerate_any_console


class _ServeByDefault(Command, click.Group):
    command_class = Command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        tolerate_any_console()
        names_no_command = not args or (
            args[0].startswith("-") and args[0] not in ("--help", "--version")
        )
        return super().parse_args(ctx, ["serve", *args] if names_no_command else args)


@click.group(
    cls=_ServeByDefault,
    commands=[*admin.COMMANDS, *library.COMMANDS, *puzzles.COMMANDS],
    help=marked("Chess and Xiangqi for everyone on your network. With no command, it serves."),
)
@click.version_option(package_name="kyquan")
def main() -> None:
    """The commands do the work."""


@main.command(context_settings={"show_default": True}, help=marked("Start the server."))
@click.option(
    "--host",
    default="0.0.0.0",  # noqa: S104
    envvar="KYQUAN_HOST",
    help=marked("The address to listen on."),
)
@click.option(
    "--port",
    envvar="KYQUAN_PORT",
    type=click.IntRange(0, 65535),
    help=marked("The port. By default 8000, or the next that is free."),
)
@admin.data_dir_option
@click.option("--no-browser", is_flag=True, help=marked("Do not open a browser."))
def serve(host: str, port: int | None, data_dir: Path | None, no_browser: bool) -> None:
    from gevent import monkey

    monkey.patch_all()

    from kyquan.cli import launcher
    from kyquan.settings import Settings, StartupError

    try:
        launcher.serve(Settings.from_environment(host, data_dir), port, open_browser=not no_browser)
    except StartupError as error:
        raise Failure(str(error)) from error


@main.command(
    help=marked(
        "Play the computer's turns and review games for servers that share a database and Redis."
    )
)
@admin.data_dir_option
def worker(data_dir: Path | None) -> None:
    from gevent import monkey

    monkey.patch_all()

    from kyquan.cli import launcher
    from kyquan.settings import Settings, StartupError

    try:
        launcher.work(Settings.from_environment("127.0.0.1", data_dir))
    except StartupError as error:
        raise Failure(str(error)) from error


@main.command(
    help=marked(
        "Read a file of games in any supported format. With - as FILE, read standard input."
    )
)
@click.argument("file", type=click.File("rb"))
@click.option("--to", type=click.Choice(["pgn", "json"]), default="pgn", show_default=True)
@click.option(
    "--notation",
    type=click.Choice(
        sorted({name for rules in GAMES.values() for name in rules.records.notations})
    ),
    help=marked("For PGN.  [default: san or wxf]"),
)
def convert(file: IO[bytes], to: str, notation: str | None) -> None:
    from kyquan.cli.convert import convert
    from kyquan.web import i18n

    with i18n.for_terminal():
        if not convert(file, to, notation):
            raise SystemExit(1)


@main.command(help=marked("Run the engine, speaking UCI on standard input and output."))
@click.argument("game", type=click.Choice([name for name in GAMES if VARIANTS[name].has_engine]))
def engine(game: str) -> None:
    from game.engine.selection import select

    select(game)

    from game.engine import uci

    uci.serve()
