"""The chess board as bitboards: bit 0 is a1 and bit 63 is h8."""

from typing import Annotated

from game.engine.board import MAX_PLIES, Board, flag_of, target_of
from game.engine.native import Ints, compiled, count_bits, new_record, table

PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING = range(1, 7)
LETTERS = "..PpNnBbRrQqKk"
VALUES = table([0, 100, 320, 330, 500, 950, 10_000])

# A move's flag is one of these, or the kind that a pawn promotes to.
ORDINARY, EN_PASSANT, CASTLING = 0, 1, 6


class ChessBoard(Board):
    by_kind: Annotated[Ints, 7]
    by_side: Annotated[Ints, 2]
    rights: Annotated[Ints, MAX_PLIES]  # to castle: a bit each for K, Q, k and q
    rooks: Annotated[Ints, 4]  # the square of each right's rook
    rights_lost: Annotated[Ints, 64]  # by a move from or to a square
    is_chess960: int  # so a castling's target is its rook, and not where the king lands
    passed: Annotated[Ints, MAX_PLIES]  # the en passant square, or 0


def new_board() -> ChessBoard:
    return new_record(ChessBoard)


@compiled
def occupied(b: ChessBoard) -> int:
    return b.by_side[0] | b.by_side[1]


@compiled
def gain(b: ChessBoard, move: int) -> int:
    taken, flag = VALUES[b.squares[target_of(move)] >> 1], flag_of(move)
    if flag in (EN_PASSANT, CASTLING):
        return VALUES[PAWN] if flag == EN_PASSANT else 0
    return taken + VALUES[QUEEN] - VALUES[PAWN] if flag == QUEEN else taken


@compiled
def toggle(b: ChessBoard, square: int, piece: int) -> None:
    b.by_side[piece & 1] ^= 1 << square


@compiled
def can_pass(b: ChessBoard) -> bool:
    return b.by_side[b.side] & ~(b.by_kind[PAWN] | b.by_kind[KING]) != 0


@compiled
def is_dead(b: ChessBoard) -> bool:
    can_mate = b.by_kind[PAWN] | b.by_kind[ROOK] | b.by_kind[QUEEN]
    return can_mate == 0 and count_bits(occupied(b)) <= 3
