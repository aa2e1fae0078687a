"""A first guess at a puzzle's rating, from what makes a line hard for people to see.

The weights are a judgement, not a fit. Players' results correct the rating from there.
"""

from collections.abc import Collection
from math import log2

from game.grid import FORWARD
from game.tactics.puzzle import Puzzle
from game.tactics.themes import MOTIFS_OF


def first_rating(puzzle: Puzzle, themes: Collection[str], depth: int = 1) -> int:
    """`depth` is that at which an engine settled on the first move, if it is known."""
    start, grid = puzzle.positions[0], MOTIFS_OF[puzzle.game].grid
    origin, target = grid.ends(puzzle.solution[0])
    is_retreat = (grid.rank(target) - grid.rank(origin)) * FORWARD[start.turn] < 0
    forcing_moves = sum(
        bool(start.captured_by(move) or start.after(move).checked_square)
        for move in start.legal_moves
    )
    return round(
        600
        + 480 * log2((len(puzzle.solution) + 1) // 2)
        + 25 * min(forcing_moves, 12)
        + 35 * min(depth - 1, 8)
        + 120 * (not puzzle.mate_in)  # nobody says what to look for
        + 80 * is_retreat
        + 200 * ("sacrifice" in themes)
        + 250 * ("quiet-move" in themes)
    )
