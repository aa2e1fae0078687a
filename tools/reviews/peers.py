"""Play games, and have a peer engine score every position. About a minute a game.

\b
    python -m tools.reviews.peers ../review-data

It resumes after an interruption. `tools.reviews.agreement` reads the folder.
"""

from functools import partial
from pathlib import Path
from typing import Any

import click
from tqdm import tqdm

from game.catalog import GAMES
from tools.engines import Engine
from tools.reviews.samples import PEERS, kept, play_game

_LEVELS = (3, 4, 5, 6, 7)
_MOST_PLIES = 56
_FIRST_SEED = 101  # so that these are not the games on which the method was worked out


def scored_game(game: str, seed: int) -> dict[str, Any]:
    """A game of a low or middle level, with the peer's move and score in each position."""
    rules, (name, nodes, _) = GAMES[game], PEERS[game]
    with Engine(game, "kyquan") as engine:
        moves = play_game(rules, engine, _LEVELS[seed % len(_LEVELS)], seed)[0].moves[:_MOST_PLIES]
    with Engine(game, name) as peer:
        answers = [
            peer.think(rules.start_fen, moves[:ply], f"nodes {nodes}")[:2]
            for ply in range(len(moves) + 1)
        ]
    return {"moves": moves, "answers": answers}


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--games", default=30, help="Of each kind.")
def main(folder: Path, games: int) -> None:
    for seed in tqdm(range(_FIRST_SEED, _FIRST_SEED + games), unit="pair"):
        for game in PEERS:
            kept(folder / f"{game}-peer-{seed}.json", partial(scored_game, game, seed))


if __name__ == "__main__":
    main()
