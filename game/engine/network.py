"""The evaluation: a small neural network (NNUE) in whole numbers, updated move by move.

Its first layer is a sum of one row of weights for each piece on the board. A move changes at most
four rows, so each height's sums follow from those of the height before.
"""

from pathlib import Path

from game.engine.board import SQUARES, Board, placing_on
from game.engine.kernel import kernel
from game.engine.native import array, compiled, int16, int32
from game.engine.network_file import (
    ACTIVATION_SCALE,
    BUCKETS,
    OUTPUT_SCALE,
    SCORE_SCALE,
    WIDTH,
    read_network,
)
from game.engine.selection import selected_game
from game.engine.state import State

_LIMIT = 10_000  # well short of any mate


def load(s: State) -> None:
    file = Path(__file__).parent / selected_game() / "network.npz"
    for name, weights in read_network(file, kernel.LETTERS, SQUARES).items():
        array(getattr(s, name))[: len(weights)] = weights


@compiled
def begin_at_root(b: Board, s: State) -> None:
    s.summed_height = s.linear_sums[0] = s.piece_counts[0] = 0
    for unit in range(WIDTH):
        s.sums[0, unit] = s.sums[0, WIDTH + unit] = s.biases[unit]
    for square in range(SQUARES):
        if b.squares[square]:
            placing = placing_on(b, square)
            s.linear_sums[0] += s.linear[placing]
            s.piece_counts[0] += 1
            for unit in range(2 * WIDTH):
                s.sums[0, unit] += s.features[placing, unit]


@compiled
def note(s: State, height: int, changes: tuple[int, int, int, int]) -> None:
    """Record what a move from this height lifts and places. Summing waits until it is needed."""
    s.summed_height = min(s.summed_height, height)
    for index in range(4):
        s.changes[height, index] = changes[index]


@compiled
def _sum_up_to(s: State, height: int) -> None:
    for at in range(s.summed_height, height):
        lifted, placed = s.changes[at, 0], s.changes[at, 1]
        also_lifted, also_placed = s.changes[at, 2], s.changes[at, 3]
        for unit in range(2 * WIDTH):
            gained = s.features[placed, unit] + s.features[also_placed, unit]
            lost = s.features[lifted, unit] + s.features[also_lifted, unit]
            s.sums[at + 1, unit] = s.sums[at, unit] + gained - lost
        gained = s.linear[placed] + s.linear[also_placed]
        s.linear_sums[at + 1] = (
            s.linear_sums[at] + gained - s.linear[lifted] - s.linear[also_lifted]
        )
        is_capture = also_lifted >= SQUARES and also_placed < SQUARES
        s.piece_counts[at + 1] = s.piece_counts[at] - is_capture
    s.summed_height = max(s.summed_height, height)


@compiled
def evaluate(b: Board, s: State, height: int) -> int:
    """In hundredths of a pawn, for the side to move."""
    _sum_up_to(s, height)
    bucket = min((s.piece_counts[height] - 1) * BUCKETS // 32, BUCKETS - 1)
    total = 0
    for view in range(2):
        # Narrow types at every step let the loop use the processor's 16-bit dot product.
        partial = int32(0)
        for unit in range(WIDTH):
            level = min(
                max(s.sums[height, (view & 1) * WIDTH + unit], int16(0)), int16(ACTIVATION_SCALE)
            )
            weighted = int16(level * s.outputs[bucket, (view ^ b.side) & 1, unit])
            partial = int32(partial + int32(weighted) * int32(level))
        total += partial
    score = total * SCORE_SCALE // (ACTIVATION_SCALE**2 * OUTPUT_SCALE) + s.output_biases[bucket]
    score += -s.linear_sums[height] if b.side else s.linear_sums[height]
    return min(max(kernel.adjust(b, score), -_LIMIT), _LIMIT)
