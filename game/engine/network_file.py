"""The shape of a network, and its file. The trainer shares this with the engine.

Each side has a view of the board: from its own end, and mirrored if its king is right of the
middle. The king's square picks one of a few zones, and each zone has weights of its own.

A file holds whole numbers. `linear` is indexed by whose piece it is (one's own first), its kind
(as listed in `kinds`), its rank and its file in the view. `features` has the zone before these.
`zones` gives the zone by the king's rank and file.
"""

from pathlib import Path
from typing import Any

import numpy as np

WIDTH = 256  # units for each view
MAX_ZONES = 4
BUCKETS = 8  # sets of output weights, chosen by the number of pieces
ACTIVATION_SCALE = 255  # stands for 1 in `features` and `biases`
OUTPUT_SCALE = 64  # stands for 1 in `outputs`
SCORE_SCALE = 300  # a score of this many hundredths of a pawn means odds of e to 1

Array = np.ndarray[Any, Any]


def outlooks(zones: Array) -> Array:
    """By side and its king's square: twice the zone, plus 1 if the view is mirrored."""
    files = zones.shape[1]
    own = 2 * zones + (2 * np.arange(files) >= files)
    return np.stack([own, own[::-1]]).reshape(2, -1)


def feature_rows(zones: Array, kinds: int) -> Array:
    """A piece's row of `features`, by viewer and outlook, and its side, kind and square."""
    count = int(zones.max()) + 1
    own = np.arange(count * 2 * kinds * zones.size).reshape(count, 2, kinds, *zones.shape)
    both = np.stack([own, own[:, ::-1, :, ::-1]])
    return np.stack([both, both[..., ::-1]], axis=2).reshape(2, 2 * count, 2, kinds, -1)


def read_network(file: Path, letters: str, squares: int) -> dict[str, Array]:
    """The weights, for pieces and squares as a kernel numbers them.

    Row 0 of `features` is added, and empty. `linear` is a piece's worth to the first player.
    """
    with np.load(file) as saved:
        network = dict(saved)
    kinds, zones = str(network.pop("kinds")), network.pop("zones")
    own_rows, worths = feature_rows(zones, len(kinds)), network["linear"].ravel()
    rows = np.zeros((*own_rows.shape[:2], len(letters), squares), np.int16)
    linear = np.zeros((len(letters), squares), np.int64)
    for piece, letter in enumerate(letters):
        if letter.lower() in kinds:
            found = own_rows[:, :, piece & 1, kinds.index(letter.lower())]
            rows[:, :, piece, : zones.size] = found + 1
            linear[piece, : zones.size] = worths[found[0, 0]] - worths[found[1, 0]]
    return network | {
        "features": np.pad(network["features"].reshape(-1, WIDTH), ((1, 0), (0, 0))),
        "rows": rows.reshape(*rows.shape[:2], -1),
        "outlooks": outlooks(zones),
        "linear": linear.ravel(),
    }
