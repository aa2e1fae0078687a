"""The network of `game.engine.network` in floating point, with its gradients, compiled."""

from collections.abc import Callable
from math import exp
from typing import Any, NamedTuple, TypeVar, cast

import numba
import numpy as np

from game.engine.network_file import BUCKETS, WIDTH

Floats = np.ndarray[Any, np.dtype[np.float32]]
Integers = np.ndarray[Any, Any]
F = TypeVar("F", bound=Callable[..., object])

_LIMIT = np.float32(1.98)  # so that a weight times an activation fits in 16 bits
_DECAY = np.float32(0.02)
_TINY = np.float32(1e-20)  # keeps unused weights out of the slow denormal range


class Weights(NamedTuple):
    features: Floats
    biases: Floats
    outputs: Floats  # by bucket, for the side to move and then for the other
    output_biases: Floats
    linear: Floats


class Encoding(NamedTuple):
    """How a board of letters becomes rows of weights."""

    pieces: Integers  # by letter: its side times the number of kinds, plus its kind; or -1
    outlooks: Integers
    rows: Integers  # by viewer, outlook, piece and square
    mirrors: Integers  # each square as it is, and with the files mirrored


def _compiled(function: F) -> F:
    return cast(F, numba.njit(fastmath=True, error_model="numpy")(function))


@_compiled
def _encode(encoding: Encoding, board: Integers, side: int, mirrored: int, rows: Integers) -> int:
    """Fill in the rows of `features` for both views, then those of `linear`. Returns how many."""
    count = first_king = second_king = 0
    for square in range(len(board)):
        letter, at = board[square], encoding.mirrors[mirrored, square]
        rows[2, count], rows[3, count] = encoding.pieces[letter], at
        count += encoding.pieces[letter] >= 0
        first_king = at if letter == ord("K") else first_king
        second_king = at if letter == ord("k") else second_king
    for index in range(count):
        piece, at = rows[2, index], rows[3, index]
        for half in range(2):
            viewer = side ^ half
            outlook = encoding.outlooks[viewer, second_king if viewer else first_king]
            rows[half, index] = encoding.rows[viewer, outlook, piece, at]
            rows[2 + half, index] = encoding.rows[viewer, 0, piece, at]
    return count


@_compiled
def _forward(weights: Weights, rows: Integers, count: int, active: Floats) -> float:
    features, bucket = weights.features, (count - 1) * BUCKETS // 32
    value = weights.output_biases[bucket]
    for piece in range(count):
        value += weights.linear[rows[2, piece]] - weights.linear[rows[3, piece]]
    for half in range(2):
        for unit in range(WIDTH):
            active[half, unit] = weights.biases[unit]
        for piece in range(count % 4):
            row = rows[half, piece]
            for unit in range(WIDTH):
                active[half, unit] += features[row, unit]
        for piece in range(count % 4, count, 4):  # four rows to a pass is twice as fast
            a, b = rows[half, piece], rows[half, piece + 1]
            c, d = rows[half, piece + 2], rows[half, piece + 3]
            for unit in range(WIDTH):
                pair = features[a, unit] + features[b, unit]
                active[half, unit] += pair + features[c, unit] + features[d, unit]
        for unit in range(WIDTH):
            level = active[half, unit] = min(max(active[half, unit], np.float32(0)), np.float32(1))
            value += level * level * weights.outputs[bucket, half, unit]
    return value  # type: ignore[no-any-return]


@_compiled
def _backward(
    weights: Weights, gradients: Weights, rows: Integers, count: int, active: Floats, slope: Any
) -> None:
    bucket = (count - 1) * BUCKETS // 32
    gradients.output_biases[bucket] += slope
    for half in range(2):
        for unit in range(WIDTH):
            level = active[half, unit]
            gradients.outputs[bucket, half, unit] += slope * level * level
            back = slope * (level + level) * weights.outputs[bucket, half, unit]
            active[half, unit] = back if level < 1 else np.float32(0)
            gradients.biases[unit] += active[half, unit]
        for piece in range(count):
            row = rows[half, piece]
            gradients.linear[rows[2 + half, piece]] += -slope if half else slope
            for unit in range(WIDTH):
                gradients.features[row, unit] += active[half, unit]


@_compiled
def add_gradients(
    weights: Weights, gradients: Weights, encoding: Encoding, batch: Integers, targets: Floats
) -> float:
    """Add a batch's gradients, and return its mean squared error in winning chance."""
    rows, active = np.empty((4, 33), np.uint32), np.empty((2, WIDTH), np.float32)
    loss = 0.0
    for index in range(len(batch)):
        count = _encode(encoding, batch[index].board, batch[index].side, index & 1, rows)
        chance = 1 / (1 + exp(-_forward(weights, rows, count, active)))
        loss += (chance - targets[index]) ** 2
        slope = np.float32((chance - targets[index]) * chance * (1 - chance))
        _backward(weights, gradients, rows, count, active, slope)
    return loss / len(batch)


@_compiled
def adam_step(
    rate: Any, weights: Floats, gradients: Floats, means: Floats, squares: Floats
) -> None:
    """Move the weights by AdamW, and clear the gradients."""
    for index in range(len(weights)):
        gradient = gradients[index]
        means[index] += np.float32(0.1) * (gradient - means[index]) + _TINY
        squares[index] += np.float32(0.001) * (gradient * gradient - squares[index]) + _TINY
        change = means[index] / (np.sqrt(squares[index]) + np.float32(1e-5))
        moved = weights[index] - rate * (change + _DECAY * weights[index])
        weights[index] = min(max(moved, -_LIMIT), _LIMIT)
        gradients[index] = 0
