"""What DhtmlXQ and XQF share: 32 pieces in a fixed order, and moves as coordinates."""

from collections.abc import Sequence

from game.grid import EMPTY
from game.records.record import Draft
from game.rules import Side
from game.xiangqi.moves import GRID
from game.xiangqi.position import Position

_PIECES = "RNBAKABNRCCPPPPP" + "rnbakabnrccppppp"


def describe_start(draft: Draft, points: Sequence[str | None]) -> None:
    """Tag a draft with the FEN of these points. Whoever moves first in it is to move."""
    standing = dict(zip(points, _PIECES, strict=True))
    board = "".join(standing.get(name, EMPTY) for name in GRID.names)
    first_piece = standing.get(draft.plies[0].move[:2], "") if draft.plies else ""
    turn = Side.SECOND if first_piece.islower() else Side.FIRST
    draft.tags["FEN"] = Position(board, turn, 0, 1).fen


def point(file: int, rank: int) -> str | None:
    return GRID.names[9 * rank + file] if 0 <= file < 9 and 0 <= rank < 10 else None
