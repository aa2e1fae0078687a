"""Which Cờ úp positions can be played from."""

from game.grid import EMPTY, piece_of, side_of
from game.jieqi.position import COVERED, START_BOARD, USUAL_BOARD, Position
from game.rules import InvalidPosition, Side
from game.xiangqi.moves import GRID, is_in_palace
from game.xiangqi.validation import check_generals


def validate(position: Position) -> None:
    board = position.board
    if board.count("K") != 1 or board.count("k") != 1:
        raise InvalidPosition("one-general-each")
    pieces = board + position.unseen
    if any(
        pieces.count(each) > USUAL_BOARD.count(each) for each in set(pieces) - {EMPTY, *COVERED}
    ):
        raise InvalidPosition("too-many-pieces")
    for square, piece in enumerate(board):
        if piece in "Kk" and not is_in_palace(side_of(piece), square):
            raise InvalidPosition("unreachable-point", square=GRID.names[square])
        if piece in COVERED and piece != START_BOARD[square]:
            raise InvalidPosition("covered-off-its-point", square=GRID.names[square])
    if any(board.count(piece_of(side, "x")) > len(position.unseen_of(side)) for side in Side):
        raise InvalidPosition("too-many-covered")
    check_generals(position.acting)
