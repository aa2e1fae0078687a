"""The shape of a network, and its file. The trainer shares this with the engine.

A file holds whole numbers. `features` and `linear` are indexed by whose piece it is (one's own
first), its kind (as listed in `kinds`), its rank from one's own side, and its file.
"""

from pathlib import Path
from typing import Any

import numpy as np

WIDTH = 128  # units for each side's view of the board
BUCKETS = 4  # sets of output weights, chosen by the number of pieces
ACTIVATION_SCALE = 255  # stands for 1 in `features` and `biases`
OUTPUT_SCALE = 64  # stands for 1 in `outputs`
SCORE_SCALE = 300  # a score of this many hundredths of a pawn means odds of e to 1

Array = np.ndarray[Any, Any]


def read_network(file: Path, letters: str, squares: int) -> dict[str, Array]:
    """The weights, with a row for each piece on each square, as a kernel numbers them.

    A row of `features` is the first player's view and then the second's. A row of `linear` is
    the piece's worth to the first player.
    """
    with np.load(file) as saved:
        network = dict(saved)
    kinds = str(network.pop("kinds"))
    features = np.zeros((len(letters), squares, 2 * WIDTH), np.int16)
    linear = np.zeros((len(letters), squares), np.int64)
    for piece, letter in enumerate(letters):
        if letter.lower() in kinds:
            side, kind = piece & 1, kinds.index(letter.lower())
            first, second = np.s_[side, kind], np.s_[1 - side, kind, ::-1]
            both = np.concatenate([network["features"][first], network["features"][second]], -1)
            worth = (network["linear"][first] - network["linear"][second]).ravel()
            features[piece, : len(worth)] = both.reshape(len(worth), -1)
            linear[piece, : len(worth)] = worth
    return network | {"features": features.reshape(-1, 2 * WIDTH), "linear": linear.ravel()}
