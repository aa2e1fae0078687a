"""Where a network's weights start from, and how they become a file."""

from pathlib import Path

import numpy as np

from game.engine.network_file import (
    ACTIVATION_SCALE,
    BUCKETS,
    OUTPUT_SCALE,
    SCORE_SCALE,
    WIDTH,
    Array,
    feature_rows,
    outlooks,
)
from tools.training.gradients import Encoding, Weights

_SCALES = (ACTIVATION_SCALE, ACTIVATION_SCALE, OUTPUT_SCALE, SCORE_SCALE, SCORE_SCALE)
# Material is where learning starts, in hundredths of a pawn.
_XIANGQI_VALUES = {"p": 90, "a": 170, "b": 180, "n": 420, "c": 440, "r": 950, "k": 0}
_VALUES = {
    "chess": {"p": 90, "n": 300, "b": 310, "r": 450, "q": 850, "k": 0},
    "xiangqi": _XIANGQI_VALUES,
    "jieqi": _XIANGQI_VALUES | {"x": 320},
}
_PALACE = np.array([[1, 1, 1, 1, 0, 1, 1, 1, 1]] + [[2] * 9] * 9)
_ZONES = {
    "chess": np.array([[0, 0, 0, 1, 1, 0, 0, 0], [2] * 8] + [[3] * 8] * 6),
    "xiangqi": _PALACE,
    "jieqi": _PALACE,
}
GAMES = list(_VALUES)


def encoding_of(game: str) -> Encoding:
    kinds, zones = "".join(_VALUES[game]), _ZONES[game]
    pieces = np.full(256, -1)
    pieces[list((kinds.upper() + kinds).encode())] = range(2 * len(kinds))
    rows = feature_rows(zones, len(kinds)).reshape(2, -1, 2 * len(kinds), zones.size)
    squares = np.arange(zones.size).reshape(zones.shape)
    mirrors = np.stack([squares, squares[:, ::-1]]).reshape(2, -1)
    return Encoding(pieces, outlooks(zones), rows.astype(np.uint16), mirrors)


def first_weights(game: str) -> Weights:
    values, zones, chance = _VALUES[game].values(), _ZONES[game], np.random.default_rng(0)
    material = np.repeat([*values, *(-value for value in values)], zones.size) / SCORE_SCALE / 2
    arrays = (
        np.tile(chance.normal(0, 0.03, (len(material), WIDTH)), (zones.max() + 1, 1)),
        np.full(WIDTH, 0.15),
        np.tile(chance.normal(0, 0.04, (2, WIDTH)), (BUCKETS, 1, 1)),
        np.zeros(BUCKETS),
        material,
    )
    return Weights(*(array.astype(np.float32) for array in arrays))


def read_weights(file: Path) -> Weights:
    with np.load(file) as saved:
        arrays = [saved[name] for name in Weights._fields]
    weights = Weights(*(a.astype(np.float32) / b for a, b in zip(arrays, _SCALES, strict=True)))
    return weights._replace(
        features=weights.features.reshape(-1, WIDTH), linear=weights.linear.ravel()
    )


def write_weights(weights: Weights, game: str, out: Path) -> None:
    kinds, zones = "".join(_VALUES[game]), _ZONES[game]
    whole: dict[str, Array] = {
        name: np.round(array * scale).astype(np.int16)
        for name, array, scale in zip(Weights._fields, weights, _SCALES, strict=True)
    }
    whole["features"] = whole["features"].reshape(-1, 2, len(kinds), *zones.shape, WIDTH)
    whole["linear"] = whole["linear"].reshape(2, len(kinds), *zones.shape)
    np.savez_compressed(out, allow_pickle=False, kinds=kinds, zones=zones, **whole)
