"""Add Fairy-Stockfish's static evaluation to each generated position, for `--peer-share`.

    python -m tools.training.second_opinion xiangqi DATA

It takes a twentieth of a millisecond a position, and skips the files that it has done.
"""

import re
import subprocess
from pathlib import Path

import click
import numpy as np
from tqdm import tqdm

from game.catalog import GAMES
from game.fen import Fields, write_fields
from game.grid import Grid
from game.rules import Side
from tools.engines import find_peer
from tools.training.files import Columns, grid_of, read_columns, write_columns


def evaluations(program: str, game: str, fens: list[str]) -> list[int]:
    """For the first player. All are sent at once, since waiting for each costs more than it."""
    requests = "".join(f"position fen {fen}\neval\n" for fen in fens)
    script = f"uci\nsetoption name UCI_Variant value {game}\n{requests}"
    said = subprocess.run([program], input=script, text=True, capture_output=True, check=True)
    found = re.findall(r"Total evaluation: (-?[\d.]+)", said.stdout)
    if len(found) != len(fens):
        raise click.ClickException(f"The peer evaluated {len(found)} of {len(fens)} positions.")
    return [round(100 * float(pawns)) for pawns in found]


def fens_of(columns: Columns, grid: Grid) -> list[str]:
    return [
        write_fields(Fields(board.tobytes().decode(), list(Side)[side], "-", "-", 0, 1), grid)
        for board, side in zip(columns["boards"], columns["sides"].tolist(), strict=True)
    ]


@click.command(help=__doc__)
@click.argument("game", type=click.Choice(list(GAMES)))
@click.argument("folder", type=click.Path(path_type=Path, exists=True))
def main(game: str, folder: Path) -> None:
    if (program := find_peer("fairy-stockfish")) is None:
        raise click.ClickException("First run: sudo apt-get install fairy-stockfish")
    for file in tqdm(sorted(folder.glob("*.npz")), unit="file"):
        if "peer_scores" not in (columns := read_columns(file)):
            leads = np.array(evaluations(program, game, fens_of(columns, grid_of(game))), np.int16)
            write_columns(
                file, columns | {"peer_scores": np.where(columns["sides"], -leads, leads)}
            )


if __name__ == "__main__":
    main()
