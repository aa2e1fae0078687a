"""Give mined puzzles their themes and first ratings, and write the files that the app ships.

python -m tools.puzzles.ship ../mined
"""

from collections import Counter
from pathlib import Path
from statistics import quantiles

import click

from game.catalog import VARIANTS
from game.tactics import shipped
from game.tactics.difficulty import first_rating
from game.tactics.puzzle import Puzzle
from game.tactics.themes import themes_of
from tools.puzzles.mine import read_games
from tools.puzzles.standards import Find


def _entry(game: str, find: Find) -> shipped.Entry:
    puzzle = Puzzle(game, find.fen, find.blunder, tuple(find.solution))
    puzzle.check()
    themes = themes_of(puzzle)
    return shipped.Entry(puzzle, first_rating(puzzle, themes, find.depth), themes)


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(folder: Path) -> None:
    for game in (name for name in VARIANTS if VARIANTS[name].has_puzzles):
        played = read_games(folder, game)
        found = [_entry(game, Find(*find)) for each in played for find in each["kept"]]
        by_key = {entry.puzzle.key(): entry for entry in found}
        entries = [by_key[key] for key in sorted(by_key)]  # which shuffles them
        shipped.file_of(game).write_text(shipped.as_text(entries), "utf-8", newline="\n")

        doubted = sum(len(each["doubted"]) for each in played)
        ratings = sorted(entry.rating for entry in entries)
        themes = Counter(theme for entry in entries for theme in entry.themes)
        click.echo(f"{game}: {len(entries)} from {len(played)} games; the peer doubted {doubted}")
        click.echo(f"  ratings {ratings[0]} to {ratings[-1]}, quartiles {quantiles(ratings)}")
        click.echo("  " + ", ".join(f"{theme} {count}" for theme, count in themes.most_common()))


if __name__ == "__main__":
    main()
