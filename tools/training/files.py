"""A file of generated positions: a column for each fact, and a row for each position.

`boards` are letters by square, and `sides` is 1 where the second player is to move. `scores` and
`peer_scores` are for the side to move, and `results` (1, 0 or -1) for the first player.
"""

from pathlib import Path
from typing import Any

import numpy as np

from game.catalog import GAMES
from game.grid import Grid

Columns = dict[str, Any]


def grid_of(game: str) -> Grid:
    rules = GAMES[game]
    ranks = rules.start_fen.count("/") + 1
    return Grid(len(rules.parse_fen(rules.start_fen).board) // ranks, ranks, first_rank=0)


def read_columns(file: Path) -> Columns:
    with np.load(file) as data:
        return dict(data)


def write_columns(file: Path, columns: Columns) -> None:
    draft = file.with_suffix(".part")
    with draft.open("wb") as opened:
        np.savez_compressed(opened, **columns)
    draft.replace(file)
