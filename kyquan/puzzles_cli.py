"""The operator's command for puzzles."""

import sys
from pathlib import Path

import click

from kyquan.admin_cli import application, data_dir_option


@click.command()
@click.argument("file", type=click.Path(path_type=Path, exists=True, dir_okay=False))
@data_dir_option
def import_puzzles(file: Path, data_dir: Path | None) -> None:
    """Add puzzles from a Lichess CSV file, or from records with a FEN and a solution."""
    from tqdm import tqdm

    from kyquan.puzzles import importing

    with (
        application(data_dir),
        file.open("rb") as opened,
        tqdm(total=file.stat().st_size, unit="B", unit_scale=True, delay=1, leave=False) as bar,
    ):

        def report(faults: list[str]) -> None:
            if faults:
                bar.write("\n".join(faults), file=sys.stderr)
            bar.update(opened.tell() - bar.n)

        counts = importing.import_puzzles(opened, report)
    click.echo(f"Added: {counts['added']}. Already here: {counts['known']}. Bad: {counts['bad']}.")
    if counts["bad"]:
        raise SystemExit(1)


COMMANDS = (import_puzzles,)
