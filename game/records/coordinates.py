"""What DhtmlXQ, XQF and CCBridge share: points as numbers, and the codes for a result."""

from collections.abc import Sequence

from game.grid import EMPTY
from game.records.record import RawGame
from game.rules import Side
from game.xiangqi.moves import GRID
from game.xiangqi.position import Position

RAW_TAGS = {"Variant": "xiangqi", "Format": "ICCS"}
RESULTS = {1: "1-0", 2: "0-1", 3: "1/2-1/2", 4: "1/2-1/2"}
_PIECES = "RNBAKABNRCCPPPPP" + "rnbakabnrccppppp"


def describe_start(raw: RawGame, points: Sequence[str | None]) -> None:
    """Tag a raw game with the FEN of these points. Whoever moves first in it is to move."""
    standing = dict(zip(points, _PIECES, strict=True))
    board = "".join(standing.get(name, EMPTY) for name in GRID.names)
    first_piece = standing.get(raw.plies[0].move[:2], "") if raw.plies else ""
    turn = Side.SECOND if first_piece.islower() else Side.FIRST
    raw.tags["FEN"] = Position(board, turn, 0, 1).fen


def point(file: int, rank: int) -> str | None:
    return GRID.names[9 * rank + file] if 0 <= file < 9 and 0 <= rank < 10 else None


def from_top_left(column: int, row: int) -> str | None:
    """Columns are counted from Red's left, and rows from Black's side."""
    return point(column, 9 - row)
