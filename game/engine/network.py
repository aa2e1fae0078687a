"""The evaluation: a small neural network (NNUE) in whole numbers, updated move by move.

Its first layer is, for each side's view, a sum of one row of weights for each piece. A move changes
at most four rows, so the sums follow from those before, unless the king's move changes the outlook.
"""

from pathlib import Path

from game.engine.board import SQUARES, Board
from game.engine.kernel import kernel
from game.engine.native import array, compiled, int16, int32, new_record, plain
from game.engine.network_file import (
    ACTIVATION_SCALE,
    BUCKETS,
    OUTPUT_SCALE,
    SCORE_SCALE,
    WIDTH,
    read_network,
)
from game.engine.selection import selected_kernel
from game.engine.state import State, Weights, weights_at

_LIMIT = 10_000  # well short of any mate


def load() -> Weights:
    file, weights = Path(__file__).parent / selected_kernel() / "network.npz", new_record(Weights)
    for name, values in read_network(file, kernel.LETTERS, SQUARES).items():
        array(getattr(weights, name))[tuple(map(slice, values.shape))] = values
    return weights


@compiled
def begin_at_root(b: Board, s: State) -> None:
    w = weights_at(s.weights)
    s.linear_sums[0] = s.piece_counts[0] = 0
    for square in range(SQUARES):
        if b.squares[square]:
            s.linear_sums[0] += w.linear[kernel.placing_on(b, square)]
            s.piece_counts[0] += 1
    for view in range(2):
        s.outlooks[0, view] = w.outlooks[view, kernel.king_of(b, view)]
        _sum_afresh(b, s, plain(0), view)


@compiled
def follow(b: Board, s: State, height: int) -> None:
    """Take in the move that has just led to this height. Summing waits until it is needed."""
    w = weights_at(s.weights)
    lifted, placed = s.changes[height, 0], s.changes[height, 1]
    also_lifted, also_placed = s.changes[height, 2], s.changes[height, 3]
    gained = w.linear[placed] + w.linear[also_placed] - w.linear[lifted] - w.linear[also_lifted]
    s.linear_sums[height] = s.linear_sums[height - 1] + gained
    s.piece_counts[height] = s.piece_counts[height - 1] - (also_lifted != 0) + (also_placed != 0)
    for view in range(2):
        s.outlooks[height, view] = w.outlooks[view, kernel.king_of(b, view)]
        s.is_summed[height, view] = 0


@compiled
def _sum_afresh(b: Board, s: State, height: int, view: int) -> None:
    w, outlook = weights_at(s.weights), s.outlooks[height, view]
    for unit in range(WIDTH):
        s.sums[height, view, unit] = w.biases[unit]
    for square in range(SQUARES):
        if b.squares[square]:
            row = w.rows[view, outlook, kernel.placing_on(b, square)]
            for unit in range(WIDTH):
                s.sums[height, view, unit] += w.features[row, unit]
    s.is_summed[height, view] = 1


@compiled
def _sum_changes(s: State, height: int, view: int) -> None:
    w, outlook = weights_at(s.weights), s.outlooks[height, view]
    lifted = w.rows[view, outlook, s.changes[height, 0]]
    placed = w.rows[view, outlook, s.changes[height, 1]]
    also_lifted = w.rows[view, outlook, s.changes[height, 2]]
    also_placed = w.rows[view, outlook, s.changes[height, 3]]
    for unit in range(WIDTH):
        gained = w.features[placed, unit] + w.features[also_placed, unit]
        lost = w.features[lifted, unit] + w.features[also_lifted, unit]
        s.sums[height, view, unit] = s.sums[height - 1, view, unit] + gained - lost
    s.is_summed[height, view] = 1


@compiled
def _sum_up_to(b: Board, s: State, height: int, view: int) -> None:
    known = height
    while not s.is_summed[known, view]:
        if s.outlooks[known, view] != s.outlooks[known - 1, view]:
            _sum_afresh(b, s, height, view)
            return
        known -= 1
    for at in range(known + 1, height + 1):
        _sum_changes(s, at, view)


@compiled
def evaluate(b: Board, s: State, height: int) -> int:
    """In hundredths of a pawn, for the side to move."""
    w, total = weights_at(s.weights), 0
    bucket = min((s.piece_counts[height] - 1) * BUCKETS // 32, BUCKETS - 1)
    for view in range(2):
        _sum_up_to(b, s, height, view)
        # Narrow types at every step let the loop use the processor's 16-bit dot product.
        partial = int32(0)
        for unit in range(WIDTH):
            level = min(max(s.sums[height, view, unit], int16(0)), int16(ACTIVATION_SCALE))
            weighted = int16(level * w.outputs[bucket, (view ^ b.side) & 1, unit])
            partial = int32(partial + int32(weighted) * int32(level))
        total += partial
    score = total * SCORE_SCALE // (ACTIVATION_SCALE**2 * OUTPUT_SCALE) + w.output_biases[bucket]
    score += -s.linear_sums[height] if b.side else s.linear_sums[height]
    return min(max(kernel.adjust(b, score), -_LIMIT), _LIMIT)
