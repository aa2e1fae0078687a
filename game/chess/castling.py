"""Castling from any squares of the back rank. Standard chess is one case of it."""

from functools import cache
from typing import NamedTuple

from game.chess.moves import GRID
from game.grid import EMPTY, put, side_of
from game.rules import Side

# A right to castle is kept as the square of its rook.
CORNERS = {"K": 7, "Q": 0, "k": 63, "q": 56}
BACK_RANKS = {Side.FIRST: range(8), Side.SECOND: range(56, 64)}


class Castling(NamedTuple):
    king: int
    rook: int
    king_target: int
    rook_target: int
    king_path: range  # with both its ends
    must_be_empty: frozenset[int]

    def played_on(self, board: str) -> str:
        """Both are lifted first, since either may land where the other stood."""
        lifted = put(put(board, self.king, EMPTY), self.rook, EMPTY)
        landed = put(lifted, self.king_target, board[self.king])
        return put(landed, self.rook_target, board[self.rook])


@cache
def castling_of(king: int, rook: int) -> Castling:
    corner = king - GRID.file(king)
    king_target, rook_target = (corner + 6, corner + 5) if rook > king else (corner + 2, corner + 3)
    king_path = _span(king, king_target)
    crossed = frozenset([*king_path, *_span(rook, rook_target)])
    return Castling(king, rook, king_target, rook_target, king_path, crossed - {king, rook})


def _span(one: int, other: int) -> range:
    return range(min(one, other), max(one, other) + 1)


def owner_of(rook: int) -> Side:
    return Side.FIRST if rook < 8 else Side.SECOND


def rook_named(board: str, letter: str) -> int:
    """The square that a letter of X-FEN or Shredder-FEN means, even if no rook stands there.

    K and Q mean the outermost rook on that side of the king, and any other letter a file.
    """
    rank = BACK_RANKS[side_of(letter)]
    if letter not in CORNERS:
        return rank["abcdefgh".index(letter.lower())]
    king, rook = "KR" if letter.isupper() else "kr"
    for square in reversed(rank) if letter in "Kk" else rank:
        if board[square] == king:
            break
        if board[square] == rook and king in board[rank.start : rank.stop]:
            return square
    return CORNERS[letter]


def x_fen_letter(board: str, rook: int) -> str:
    letters, file = "KQ", GRID.names[rook][0].upper()
    if owner_of(rook) is Side.SECOND:
        letters, file = letters.lower(), file.lower()
    return next((each for each in letters if rook_named(board, each) == rook), file)


def in_fen_order(rooks: set[int]) -> tuple[int, ...]:
    return tuple(sorted(rooks, key=lambda rook: (GRID.rank(rook), -rook)))
