"""The part of a board that every game's kernel shares, and how pieces and moves are coded.

A side is 0 or 1. A piece is twice its kind plus its side, and 0 is an empty square.
"""

from typing import Annotated

from game.engine.native import Ints, compiled, random_keys

SQUARES = 90  # of the largest board
NOWHERE = SQUARES  # an extra square that is always empty
PIECES = 22
MAX_HEIGHT = 100  # plies searched below the root
MAX_HISTORY = 400  # plies remembered before the root
MAX_PLIES = MAX_HISTORY + MAX_HEIGHT + 2
MAX_MOVES = 256  # in one position
NO_MOVE = 0

PIECE_KEYS = random_keys(PIECES, SQUARES, seed=1)
SIDE_KEY = int(random_keys(1, seed=2)[0])


class Board:
    squares: Annotated[Ints, SQUARES + 1]
    side: int
    ply: int
    # An entry for each position so far, indexed by `ply`.
    keys: Annotated[Ints, MAX_PLIES]
    checkers: Annotated[Ints, MAX_PLIES]  # not zero when the side to move is in check
    quiet_plies: Annotated[Ints, MAX_PLIES]
    captured: Annotated[Ints, MAX_PLIES]
    # The move lists of the positions being searched, MAX_MOVES apart.
    moves: Annotated[Ints, (MAX_HEIGHT + 1) * MAX_MOVES]


@compiled
def origin_of(move: int) -> int:
    return move & 127


@compiled
def target_of(move: int) -> int:
    return move >> 7 & 127


@compiled
def flag_of(move: int) -> int:
    """Three bits that a kernel may use as it likes."""
    return move >> 14


@compiled
def placing_on(b: Board, square: int) -> int:
    """A piece and its square as one number. It is below SQUARES if the square is empty."""
    return b.squares[square] * SQUARES + square


@compiled
def add_move(b: Board, end: int, origin: int, target: int, flag: int) -> int:
    b.moves[end] = origin | target << 7 | flag << 14
    return end + 1
