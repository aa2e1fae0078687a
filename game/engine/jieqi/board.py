"""The Cờ úp board: Xiangqi's, on which a covered piece stands as the piece that it moves as.

One that has moved is UNTURNED, and stands still, until the search asks what it is.
"""

from typing import Annotated

from game.engine.board import MAX_PLIES, PIECES, SQUARES, flag_of, target_of
from game.engine.native import Ints, compiled, new_record, table
from game.engine.xiangqi.board import (
    CANNON,
    CHARIOT,
    FREE_ADVISOR,
    FREE_ELEPHANT,
    HORSE,
    SOLDIER,
    UNTURNED,
    VALUES,
    XiangqiBoard,
)

LETTERS = "..Pp....NnCcRrKkXxAaBb"  # a guard that keeps to Xiangqi's points is a covered one
KINDS = table([SOLDIER, FREE_ELEPHANT, FREE_ADVISOR, HORSE, CANNON, CHARIOT])  # under a cover
MOVER_COVERED, VICTIM_COVERED = 1, 2  # a move's flags
_USUAL_WORTH = 330  # of a covered piece, as the network takes it


class JieqiBoard(XiangqiBoard):
    is_covered: Annotated[Ints, SQUARES + 1]
    covered_counts: Annotated[Ints, 2]  # by side, with the unturned
    unseen: Annotated[Ints, PIECES]
    movers: Annotated[Ints, MAX_PLIES]  # what the piece that has just moved moved as
    landings: Annotated[Ints, MAX_PLIES]  # and where it stands


def new_board() -> JieqiBoard:
    return new_record(JieqiBoard)


@compiled
def placing_on(b: JieqiBoard, square: int) -> int:
    piece = b.squares[square]
    return (2 * UNTURNED + (piece & 1) if b.is_covered[square] else piece) * SQUARES + square


@compiled
def gain(b: JieqiBoard, move: int) -> int:
    return VALUES[UNTURNED if flag_of(move) & VICTIM_COVERED else b.squares[target_of(move)] >> 1]


@compiled
def unseen_count(b: JieqiBoard, side: int) -> int:
    count = 0
    for index in range(6):
        count += b.unseen[2 * KINDS[index] + side]
    return count


@compiled
def covered_worth(b: JieqiBoard, side: int) -> int:
    """The mean of a side's unseen pieces."""
    total = 0
    for index in range(6):
        total += b.unseen[2 * KINDS[index] + side] * VALUES[KINDS[index]]
    return total // max(unseen_count(b, side), 1)


@compiled
def adjust(b: JieqiBoard, score: int) -> int:
    """The network sees the board, but not what is still unseen."""
    for side in range(2):
        # Many covered pieces are taken before they can show their worth.
        extra = b.covered_counts[side] * (covered_worth(b, side) - _USUAL_WORTH) * 2 // 3
        score += extra if side == b.side else -extra
    return score


@compiled
def is_dead(b: JieqiBoard) -> bool:
    for side in range(2):
        for word in range(2):
            general = 1 << (b.generals[side] & 63) if b.generals[side] >> 6 == word else 0
            if b.by_side[side, word] != general:
                return False
    return True
