"""Which chess positions can be played from."""

from game.chess.moves import CASTLINGS, GRID, attackers, is_in_check, king_square
from game.chess.position import Position
from game.grid import EMPTY, FORWARD, piece_of, side_of
from game.rules import InvalidPosition, Side

_AT_START = {"q": 1, "r": 2, "b": 2, "n": 2}


def validate(position: Position) -> None:
    board, turn = position.board, position.turn
    if board.count("K") != 1 or board.count("k") != 1:
        raise InvalidPosition("one-king-each")
    if "p" in (board[:8] + board[-8:]).lower():
        raise InvalidPosition("pawn-on-back-rank")
    if any(_pawns_needed(board, side) > 8 for side in Side):
        raise InvalidPosition("too-many-pieces")
    if is_in_check(board, turn.other):
        raise InvalidPosition("waiting-side-in-check")
    if len(list(attackers(board, king_square(board, turn), turn.other))) > 2:
        raise InvalidPosition("impossible-check")
    _validate_castling(position)
    _validate_en_passant(position)


def _pawns_needed(board: str, side: Side) -> int:
    """The pawns on the board, and those that must have promoted."""
    extras = (board.count(piece_of(side, kind)) - count for kind, count in _AT_START.items())
    return board.count(piece_of(side, "p")) + sum(max(extra, 0) for extra in extras)


def _validate_castling(position: Position) -> None:
    for king_move, castling in CASTLINGS.items():
        homes = (GRID.by_name[move[:2]] for move in (king_move, castling.rook_move))
        standing = "".join(position.board[square] for square in homes)
        is_claimed = castling.right in position.castling
        if is_claimed and standing != piece_of(side_of(castling.right), "kr"):
            raise InvalidPosition("impossible-castling")


def _validate_en_passant(position: Position) -> None:
    if (passed := position.en_passant) is None:
        return
    mover = position.turn.other
    step = 8 * FORWARD[mover]
    track = "".join(position.board[square] for square in (passed - step, passed, passed + step))
    if GRID.rank(GRID.seen_by(mover, passed)) != 2 or track != 2 * EMPTY + piece_of(mover, "p"):
        raise InvalidPosition("impossible-en-passant")
