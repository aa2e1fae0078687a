"""Which Xiangqi positions can be played from."""

from game.grid import EMPTY, side_of
from game.rules import InvalidPosition
from game.xiangqi.moves import GRID, STEPS, are_generals_facing, is_in_check
from game.xiangqi.position import START_FEN, Position, parse_fen

_START = parse_fen(START_FEN).board


def _reachable_points(piece: str) -> set[int]:
    points = {square for square in GRID.squares if _START[square] == piece}
    while fresh := {target for point in points for target in STEPS[piece][point]} - points:
        points |= fresh
    return points


_REACHABLE = {piece: _reachable_points(piece) for piece in "KABNPkabnp"}


def validate(position: Position) -> None:
    board = position.board
    if board.count("K") != 1 or board.count("k") != 1:
        raise InvalidPosition("one-general-each")
    if any(board.count(piece) > _START.count(piece) for piece in set(board) - {EMPTY}):
        raise InvalidPosition("too-many-pieces")
    for square, piece in enumerate(board):
        if square not in _REACHABLE.get(piece, GRID.squares) or _is_doubled_at_home(board, square):
            raise InvalidPosition("unreachable-point", square=GRID.names[square])
    check_generals(position)


def check_generals(position: Position) -> None:
    if are_generals_facing(position.board):
        raise InvalidPosition("generals-face-each-other")
    if is_in_check(position.board, position.turn.other):
        raise InvalidPosition("waiting-side-in-check")


def _is_doubled_at_home(board: str, square: int) -> bool:
    """Soldiers cannot change file before the river, so two never share one there."""
    piece = board[square]
    if piece not in "Pp":
        return False
    side = side_of(piece)
    own_view = GRID.seen_by(side, square)
    return GRID.rank(own_view) == 4 and board[GRID.seen_by(side, own_view - 9)] == piece
