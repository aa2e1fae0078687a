"""The Xiangqi board: point 0 is a0 and point 89 is i9."""

from typing import Annotated

from game.engine.board import NOWHERE, PIECES, Board, target_of
from game.engine.native import Ints, compiled, new_record, plain, table
from game.engine.selection import selected_game
from game.grid import ORTHOGONAL
from game.xiangqi.moves import GRID

SOLDIER, ADVISOR, ELEPHANT, HORSE, CANNON, CHARIOT, GENERAL = range(1, 8)
# Cờ úp uses this kernel too, with three more kinds.
UNTURNED, FREE_ADVISOR, FREE_ELEPHANT = range(8, 11)
HAS_FREE_GUARDS = selected_game() == "jieqi"
LETTERS = "..PpAaBbNnCcRrKkXxFfEe"
VALUES = table([0, 90, 170, 180, 420, 440, 950, 10_000, 330, 220, 200])


class XiangqiBoard(Board):
    lines: Annotated[Ints, 19]  # which points are occupied: the nine files, then the ten ranks
    by_side: Annotated[Ints, (2, 2)]  # a side's points, as two words of 64 bits
    counts: Annotated[Ints, PIECES]
    generals: Annotated[Ints, 2]


def new_board() -> XiangqiBoard:
    return new_record(XiangqiBoard)


def _gap(direction: int, line: int, place: int) -> int:
    step, length = sum(ORTHOGONAL[direction]), 9 if direction % 2 else 10
    gap, place = 0, place + step
    while 0 <= place < length and not line >> place & 1:
        gap, place = gap + 1, place + step
    return gap


def _ray(square: int, direction: int) -> list[int]:
    ray = GRID.ray(square, ORTHOGONAL[direction]) if square != NOWHERE else []
    return ray + [NOWHERE] * (10 - len(ray))


# Directions are those of ORTHOGONAL: the even ones run along a file. NOWHERE has rows too, all
# leading to NOWHERE, so that a lookup past the edge needs no test.
FILES = table([GRID.file(square) for square in GRID.squares] + [0], "i1")
RANKS = table([GRID.rank(square) for square in GRID.squares] + [0], "i1")
RAYS = table([[_ray(square, way) for way in range(4)] for square in range(NOWHERE + 1)], "i1")
_GAPS = table(
    [[[_gap(way, line, at) for at in range(10)] for line in range(1024)] for way in range(4)], "i1"
)


@compiled
def gap(b: XiangqiBoard, square: int, direction: int) -> int:
    """The number of empty points before the next piece or the edge."""
    file, rank = FILES[square], RANKS[square]
    if direction & 1:
        return plain(_GAPS[direction, b.lines[9 + rank], file])
    return plain(_GAPS[direction, b.lines[file], rank])


@compiled
def next_piece(b: XiangqiBoard, square: int, direction: int) -> int:
    """The point of the next piece in a direction, or NOWHERE."""
    return plain(RAYS[square, direction, gap(b, square, direction)])


@compiled
def toggle(b: XiangqiBoard, square: int, piece: int) -> None:
    b.squares[square] ^= piece
    b.lines[FILES[square]] ^= 1 << RANKS[square]
    b.lines[9 + RANKS[square]] ^= 1 << FILES[square]


@compiled
def gain(b: XiangqiBoard, move: int) -> int:
    return VALUES[b.squares[target_of(move)] >> 1]


@compiled
def king_of(b: XiangqiBoard, side: int) -> int:
    return b.generals[side]


@compiled
def officers(b: XiangqiBoard, side: int) -> int:
    return b.counts[2 * HORSE + side] + b.counts[2 * CANNON + side] + b.counts[2 * CHARIOT + side]


@compiled
def can_pass(b: XiangqiBoard) -> bool:
    return officers(b, b.side) > 0


@compiled
def is_dead(b: XiangqiBoard) -> bool:
    soldiers = b.counts[2 * SOLDIER] + b.counts[2 * SOLDIER + 1]
    return soldiers + officers(b, b.side) + officers(b, b.side ^ 1) == 0
