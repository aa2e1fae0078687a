"""The operator's command for records."""

import sys
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

import click

from kyquan.cli.admin import _account, data_dir_option
from kyquan.cli.speaking import Command, marked
from kyquan.terminal import gettext as _

if TYPE_CHECKING:
    from kyquan.library.intake import Batch


@click.command(
    "import",
    cls=Command,
    help=marked("Import games from files, folders and zips into an account's library."),
)
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path, exists=True))
@click.option("--user", "name", required=True, help=marked("The account that will own the games."))
@click.option("--collection", help=marked("Its name.  [default: that of each file or folder]"))
@click.option("--public", is_flag=True, help=marked("Share it with the whole site."))
@data_dir_option
def import_games(
    paths: tuple[Path, ...], name: str, collection: str | None, public: bool, data_dir: Path | None
) -> None:
    from tqdm import tqdm

    from kyquan.library.command import import_path

    counts = Counter[str](added=0, known=0, problems=0)
    with _account(name, data_dir) as user, tqdm(unit="", delay=1, disable=None) as bar:

        def report(batch: "Batch") -> None:
            if batch.messages:
                bar.write("\n".join(batch.messages), file=sys.stderr)
            bar.update(batch.read)

        for path in paths:
            counts.update(import_path(user, path, collection, report, is_public=public))
    click.echo(_("Added: %(added)s. Already here: %(known)s. Problems: %(problems)s.", **counts))
    if counts["problems"]:
        raise SystemExit(1)


COMMANDS = (import_games,)
