"""The network of `game.engine.network` in floating point, with its gradients, compiled."""

from collections.abc import Callable
from math import exp, sqrt
from typing import Any, NamedTuple, TypeVar, cast

import numba
import numpy as np

from game.engine.network_file import BUCKETS, WIDTH

Floats = np.ndarray[Any, np.dtype[np.float32]]
Integers = np.ndarray[Any, Any]
F = TypeVar("F", bound=Callable[..., object])

_LIMIT = 1.98  # so that a weight times an activation fits in 16 bits
_DECAY = 0.02


class Weights(NamedTuple):
    features: Floats
    biases: Floats
    outputs: Floats  # by bucket, for the side to move and then for the other
    output_biases: Floats
    linear: Floats


class Positions(NamedTuple):
    features: Integers
    sides: Integers
    targets: Floats


def _compiled(function: F) -> F:
    return cast(F, numba.njit(fastmath=True, error_model="numpy")(function))


@_compiled
def add_gradients(  # noqa: C901 (one pass over a position keeps it in the processor's cache)
    weights: Weights,
    gradients: Weights,
    positions: Positions,
    batch: Integers,
    mirrored: Integers,
    views: Integers,
) -> float:
    """Add a batch's gradients, and return its mean squared error in winning chance."""
    features, biases, outputs, output_biases, linear = weights
    d_features, d_biases, d_outputs, d_output_biases, d_linear = gradients
    boards, sides, targets = (
        positions.features[batch],
        positions.sides[batch],
        positions.targets[batch],
    )
    rows, active = np.empty((2, 32), np.uint32), np.empty((2, WIDTH), np.float32)
    zero, one, loss = np.float32(0), np.float32(1), 0.0
    for index in range(len(batch)):
        count = 0
        while count < 32 and boards[index, count] >= 0:
            for half in range(2):
                rows[half, count] = views[
                    mirrored[index], sides[index] ^ half, boards[index, count]
                ]
            count += 1
        bucket = (count - 1) * BUCKETS // 32

        value = output_biases[bucket]
        for half in range(2):
            for unit in range(WIDTH):
                active[half, unit] = biases[unit]
            for piece in range(count):
                row = rows[half, piece]
                value += -linear[row] if half else linear[row]
                for unit in range(WIDTH):
                    active[half, unit] += features[row, unit]
            for unit in range(WIDTH):
                active[half, unit] = min(max(active[half, unit], zero), one)
                value += active[half, unit] * active[half, unit] * outputs[bucket, half, unit]
        chance = 1 / (1 + exp(-value))
        loss += (chance - targets[index]) ** 2

        slope = np.float32((chance - targets[index]) * chance * (1 - chance))
        d_output_biases[bucket] += slope
        for half in range(2):
            for unit in range(WIDTH):
                level = active[half, unit]
                d_outputs[bucket, half, unit] += slope * level * level
                back = slope * (level + level) * outputs[bucket, half, unit]
                active[half, unit] = back if level < one else zero
                d_biases[unit] += active[half, unit]
            for piece in range(count):
                row = rows[half, piece]
                d_linear[row] += -slope if half else slope
                for unit in range(WIDTH):
                    d_features[row, unit] += active[half, unit]
    return loss / len(batch)


@_compiled
def adam_step(
    rate: float, weights: Floats, gradients: Floats, means: Floats, squares: Floats
) -> None:
    """Move the weights by AdamW, and clear the gradients."""
    for index in range(len(weights)):
        # The tiny terms keep unused weights out of the slow denormal range.
        means[index] = 0.9 * means[index] + 0.1 * gradients[index] + 1e-20
        squares[index] = 0.999 * squares[index] + 0.001 * gradients[index] ** 2 + 1e-20
        change = means[index] / (sqrt(squares[index]) + 1e-5) + _DECAY * weights[index]
        weights[index] = min(max(weights[index] - rate * change, -_LIMIT), _LIMIT)
        gradients[index] = 0
