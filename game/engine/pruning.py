"""Guesses at which moves and positions deserve less effort. Depths are in plies."""

from math import log

from game.engine import ordering
from game.engine.board import Board
from game.engine.exchange import wins_at_least
from game.engine.kernel import kernel
from game.engine.native import compiled, table
from game.engine.state import State

# In sixteenths of a ply, by depth and by the number of moves already tried.
_REDUCTIONS = table(
    [
        [int(16 * (0.8 + log(max(depth, 1)) * log(max(tried, 1)) / 2.4)) for tried in range(64)]
        for depth in range(64)
    ]
)
PROBCUT_MARGIN = 150


@compiled
def is_far_ahead(estimate: int, beta: int, depth: int, is_improving: bool) -> bool:
    """Reverse futility: so far above beta that a shallow search will not bring it down."""
    return depth <= 7 and estimate - 75 * (depth - is_improving) - 10 >= beta


@compiled
def is_far_behind(estimate: int, alpha: int, depth: int) -> bool:
    """Razoring: so far below alpha that only a capture could help."""
    return depth <= 3 and estimate + 100 + 200 * depth < alpha


@compiled
def null_move_reduction(estimate: int, beta: int, depth: int) -> int:
    return 4 + depth // 4 + min((estimate - beta) // 200, 3)


@compiled
def has_tried_enough(tried: int, depth: int, is_improving: bool) -> bool:
    """Late-move pruning: near the leaves, quiet moves that are ordered late seldom matter."""
    return tried >= (4 + depth * depth) // (1 if is_improving else 2) + 1


@compiled
def is_hopeless(
    b: Board, s: State, move: int, alpha: int, depth: int, tried: int, height: int
) -> bool:
    """Whether a move can be skipped: it loses material, or is too slow to reach alpha."""
    if kernel.gain(b, move):
        return depth <= 6 and not wins_at_least(b, s, move, -100 * depth)
    history = ordering.quiet_history(b, s, move, height)
    left = max(depth - _REDUCTIONS[min(depth, 63), min(tried, 63)] // 16 + history // 8192, 0)
    if left > 7:
        return False
    is_futile = not b.checkers[b.ply] and s.evaluations[height] + 110 + 100 * left <= alpha
    if (is_futile or history < -3500 * depth) and not kernel.gives_check(b, move):
        return True
    if kernel.gives_check(b, move):
        return not wins_at_least(b, s, move, -150 * depth)
    return not wins_at_least(b, s, move, -25 * left * left - 10)


@compiled
def late_move_reduction(
    b: Board, s: State, move: int, depth: int, tried: int, height: int, doubt: int
) -> int:
    """How much shallower to search a move at first. `doubt` adds whole plies."""
    sixteenths = _REDUCTIONS[min(depth, 63), min(tried + 1, 63)] + 16 * doubt
    if kernel.gain(b, move):
        return sixteenths // 16 - 1
    if move == s.killers[height]:
        sixteenths -= 16
    return (sixteenths - ordering.quiet_history(b, s, move, height) // 512) // 16
