"""Which chess positions can be played from."""

from game.chess.castling import BACK_RANKS, CORNERS, owner_of
from game.chess.moves import GRID, attackers, is_in_check, king_square
from game.chess.position import Position
from game.grid import EMPTY, FORWARD, piece_of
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


def can_keep_right(position: Position, rook: int) -> bool:
    """Whether a rook and its king stand where they may have stood since the start."""
    side = owner_of(rook)
    king = position.board.find(piece_of(side, "k"))
    if position.board[rook] != piece_of(side, "r") or king not in BACK_RANKS[side]:
        return False
    return position.is_chess960 or (GRID.file(king) == 4 and rook in CORNERS.values())


def _validate_castling(position: Position) -> None:
    rooks = position.castling
    wings = {(owner_of(rook), rook > king_square(position.board, owner_of(rook))) for rook in rooks}
    if len(wings) < len(rooks) or not all(can_keep_right(position, rook) for rook in rooks):
        raise InvalidPosition("impossible-castling")


def _validate_en_passant(position: Position) -> None:
    if (passed := position.en_passant) is None:
        return
    mover = position.turn.other
    step = 8 * FORWARD[mover]
    track = "".join(position.board[square] for square in (passed - step, passed, passed + step))
    if GRID.rank(GRID.seen_by(mover, passed)) != 2 or track != 2 * EMPTY + piece_of(mover, "p"):
        raise InvalidPosition("impossible-en-passant")
