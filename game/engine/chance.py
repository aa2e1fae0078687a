"""Turning a piece over in Cờ úp: a node whose score is the mean over what the piece may be.

Near the leaves that costs too much, so the piece stays unturned, and the network values it as such.
What a covered victim was is never asked, since it leaves the odds of the others as they were.
The shared search calls these only where the board is a `JieqiBoard`.
"""

from typing import Any

from game.engine import path
from game.engine.jieqi import making
from game.engine.jieqi.board import KINDS, covered_worth, placing_on, unseen_count
from game.engine.native import array, compiled, plain
from game.engine.state import State
from game.engine.xiangqi.board import UNTURNED, VALUES

OUTCOMES = len(array(KINDS))
LIKELY_WIN = 2500  # what a mate counts for while luck may still undo it
_LEAST_DEPTH = 3


@compiled
def is_due(b: Any, depth: int, height: int) -> bool:
    return height > 0 and (depth >= _LEAST_DEPTH or height == 1) and making.awaits_turning(b)


@compiled
def is_unsure(b: Any) -> bool:
    """Whether an unturned piece is on the board, which might have a move that the search lacks."""
    return bool(b.counts[2 * UNTURNED] + b.counts[2 * UNTURNED + 1])


@compiled
def all_ways(b: Any) -> int:
    return unseen_count(b, b.side ^ 1)


@compiled
def ways(b: Any, outcome: int) -> int:
    return plain(b.unseen[2 * KINDS[outcome] + (b.side ^ 1)])


@compiled
def luck(b: Any, outcome: int) -> int:
    """A guess at how far an outcome lies above the mean, for the side to move."""
    return (covered_worth(b, b.side ^ 1) - VALUES[KINDS[outcome]]) // 3


@compiled
def turn(b: Any, s: State, outcome: int, height: int) -> None:
    """A second call undoes the first."""
    making.turn(b, 2 * KINDS[outcome] + (b.side ^ 1))
    s.placings[height] = s.changes[height, 1] = placing_on(b, b.landings[b.ply])
    path.arrive(b, s, height)


@compiled
def bounded(score: int) -> int:
    return min(max(score, -LIKELY_WIN), LIKELY_WIN)
