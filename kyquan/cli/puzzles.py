"""The operator's command for puzzles."""

import sys
from pathlib import Path

import click

from kyquan.cli.admin import application, data_dir_option
from kyquan.cli.speaking import Command, marked
from kyquan.terminal import gettext as _


@click.command(
    cls=Command,
    help=marked("Add puzzles from a Lichess CSV file, or from records with a FEN and a solution."),
)
@click.argument("file", type=click.Path(path_type=Path, exists=True, dir_okay=False))
@data_dir_option
def import_puzzles(file: Path, data_dir: Path | None) -> None:
    from tqdm import tqdm

    from kyquan.puzzles import importing

    with (
        application(data_dir),
        file.open("rb") as opened,
        tqdm(total=file.stat().st_size, unit="B", unit_scale=True, delay=1, leave=False) as bar,
    ):

        def report(problems: list[str]) -> None:
            if problems:
                bar.write("\n".join(problems), file=sys.stderr)
            bar.update(opened.tell() - bar.n)

        counts = importing.import_puzzles(opened, report)
    click.echo(
        _(
            "Added: %(added)s. Already here: %(known)s. Bad: %(bad)s.",
            added=counts["added"],
            known=counts["known"],
            bad=counts["bad"],
        )
    )
    if counts["bad"]:
        raise SystemExit(1)


COMMANDS = (import_puzzles,)
