"""The nodes that minimax, plain alpha-beta and the full search visit from a position.

    python -m tools.tree_sizes chess --depth 5

It fails if plain alpha-beta and minimax disagree on a position's value.
"""

import click

from game.catalog import GAMES
from game.engine.selection import select


@click.command(help=__doc__)
@click.argument("game", type=click.Choice(list(GAMES)))
@click.argument("fens", nargs=-1)
@click.option("--depth", default=4)
def main(game: str, fens: tuple[str, ...], depth: int) -> None:
    select(game)
    from game.engine.minimax import compare_searches  # noqa: PLC0415 (after `select`)

    click.echo("| Depth | Value | Minimax | Alpha-beta | Full search |\n|---|---|---|---|---|")
    for fen in fens or [GAMES[game].start_fen]:
        for plies in range(1, depth + 1):
            minimax, plain, full = compare_searches(fen, plies)
            if minimax.value != plain.value:
                raise click.ClickException(f"{fen}, depth {plies}: {minimax} but {plain}")
            counts = " | ".join(f"{each.nodes:,}" for each in (minimax, plain, full))
            click.echo(f"| {plies} | {minimax.value} | {counts} |")


if __name__ == "__main__":
    main()
