"""Let the engine play quick games, and save their quiet positions with scores and results.

    python -m tools.training.generate xiangqi DATA --nodes 300

Each run adds a file to the folder, so it can be interrupted, and several can run at once.
"""

import uuid
from pathlib import Path

import click
import numpy as np
from tqdm import tqdm

from game.engine.selection import select
from game.line import Line
from tools.training.files import count_positions, layout


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("game", type=click.Choice(["chess", "xiangqi", "jieqi"]))
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--nodes", default=300, help="For each move.")
@click.option("--positions", default=10_000_000, help="How many the folder should hold.")
def main(game: str, folder: Path, nodes: int, positions: int) -> None:
    select(game)
    from game.engine.searcher import RULES, Searcher  # noqa: PLC0415 (after `select`)
    from tools.training.self_play import MOST_POSITIONS, play_game  # noqa: PLC0415

    folder.mkdir(parents=True, exist_ok=True)
    done = sum(count_positions(game, file) for file in folder.glob("*.bin"))
    searcher, start = Searcher(), Line.starting_at(RULES.parse_fen(RULES.start_fen))
    found, luck = np.zeros(MOST_POSITIONS, layout(game)), np.random.default_rng()
    with (
        (folder / f"{uuid.uuid4().hex}.bin").open("wb") as file,
        tqdm(total=positions, initial=done, unit_scale=True, mininterval=10) as progress,
    ):
        while progress.n < positions:
            searcher.set_line(start)
            count = play_game(searcher.board, searcher.state, nodes, luck, found)
            file.write(found[:count].tobytes())
            progress.update(count)


if __name__ == "__main__":
    main()
