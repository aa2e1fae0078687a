"""A file of positions is a plain array of `layout` records, so it grows by appending."""

from pathlib import Path
from typing import Any

import numpy as np

from game.catalog import GAMES
from game.grid import Grid

Positions = np.ndarray[Any, Any]


def grid_of(game: str) -> Grid:
    rules = GAMES[game]
    ranks = rules.start_fen.count("/") + 1
    return Grid(len(rules.parse_fen(rules.start_fen).board) // ranks, ranks, first_rank=0)


def layout(game: str) -> np.dtype[Any]:
    return np.dtype(
        [
            ("board", "u1", len(grid_of(game).squares)),  # a letter for each square
            ("side", "u1"),  # 1 where the second player is to move
            ("result", "i1"),  # for the first player: 1, 0 or -1
            ("score", "<i2"),  # for the side to move
        ]
    )


def count_positions(game: str, file: Path) -> int:
    """An interrupted run may have left part of a record at the end, which does not count."""
    return file.stat().st_size // layout(game).itemsize


def read_positions(game: str, file: Path, start: int = 0, count: int = -1) -> Positions:
    kind = layout(game)
    return np.fromfile(file, kind, count, offset=start * kind.itemsize)
