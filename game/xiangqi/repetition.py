"""Who is to blame for a repetition: the rules of perpetual check and perpetual chase."""

from collections.abc import Callable, Sequence
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

from game.grid import moved
from game.rules import Outcome, Reason, RepetitionWarning, Side, Visit
from game.xiangqi.chase import chased_by, is_chariot_pinned_by_horse
from game.xiangqi.moves import GRID, general_square
from game.xiangqi.position import Position, parse_fen

Reader = Callable[[str], Position]


class Level(IntEnum):
    ALLOWED = 0
    CHASE = 1
    CHASE_OF_PINNED_CHARIOT = 2
    CHECK = 3


class Conduct(NamedTuple):
    """The gravest thing that every one of a side's moves did, and to which piece."""

    level: Level
    victim: int = 0


def verdict(cycles: Sequence[Visit], read: Reader = parse_fen) -> RepetitionWarning:
    """Judge the moves from a position's first visit to its third. The graver conduct loses."""
    conduct = {side: _conduct(cycles, side, read) for side in Side}
    if conduct[Side.FIRST].level == conduct[Side.SECOND].level:
        return RepetitionWarning(Outcome(Reason.REPETITION))
    offender = max(Side, key=lambda side: conduct[side].level)
    level, victim = conduct[offender]
    reason = Reason.PERPETUAL_CHECK if level is Level.CHECK else Reason.PERPETUAL_CHASE
    piece = read(cycles[-1].fen).board[victim]
    return RepetitionWarning(Outcome(reason, winner=offender.other), piece, GRID.names[victim])


def _conduct(cycles: Sequence[Visit], side: Side, read: Reader) -> Conduct:
    always_checks = True
    # The points of the pieces that every move so far has chased, followed as they flee.
    chased = pinned = frozenset(GRID.squares)
    for previous, visit in pairwise(cycles):
        before = read(previous.fen)
        origin, target = GRID.ends(visit.move)
        if before.turn is not side:
            chased, pinned = _follow(chased, origin, target), _follow(pinned, origin, target)
            continue
        always_checks = always_checks and visit.is_check
        if chased:
            chased &= chased_by(before.board, origin, target)
        after = moved(before.board, origin, target)
        pinned &= {point for point in chased if is_chariot_pinned_by_horse(after, point)}
    if always_checks:
        return Conduct(Level.CHECK, general_square(read(cycles[-1].fen).board, side.other))
    if pinned:
        return Conduct(Level.CHASE_OF_PINNED_CHARIOT, min(pinned))
    return Conduct(Level.CHASE, min(chased)) if chased else Conduct(Level.ALLOWED)


def _follow(points: frozenset[int], origin: int, target: int) -> frozenset[int]:
    return points - {origin} | {target} if origin in points else points
