"""Scores for positions in which the game is over."""

from game.engine import chance
from game.engine.board import Board
from game.engine.kernel import HAS_CHANCE, kernel
from game.engine.native import compiled
from game.engine.state import DECISIVE, MATE, NO_SCORE

# Just short of a mate, since the offender can still vary and play on.
_FORFEIT = DECISIVE - 1


@compiled
def without_moves(b: Board, height: int) -> int:
    if HAS_CHANCE and chance.is_unsure(b):
        return -chance.LIKELY_WIN
    return height - MATE if b.checkers[b.ply] or kernel.STALEMATE_LOSES else 0


@compiled
def by_rule(b: Board, height: int) -> int:
    """The score of a repetition, the move limit or a dead position; otherwise NO_SCORE."""
    # A check at the limit may be mate, so it is searched.
    if kernel.is_dead(b) or (b.quiet_plies[b.ply] >= 100 and not b.checkers[b.ply]):
        return 0
    has_stood_before = False
    for back in range(4, min(b.quiet_plies[b.ply], b.ply) + 1, 2):
        if b.keys[b.ply - back] == b.keys[b.ply]:
            # Inside the search, a side that repeats once can repeat again.
            if back < height or has_stood_before:
                return _repetition(b, back)
            has_stood_before = True
    return NO_SCORE


@compiled
def _repetition(b: Board, plies: int) -> int:
    if not kernel.PERPETUAL_CHECK_LOSES:
        return 0
    they_check = we_check = True
    for back in range(0, plies, 2):
        they_check = they_check and b.checkers[b.ply - back] != 0
        we_check = we_check and b.checkers[b.ply - back - 1] != 0
    if they_check == we_check:
        return 0
    return _FORFEIT if they_check else -_FORFEIT
