"""A hand-written Xiangqi evaluation: material, placement, mobility and the general's safety."""

from game.engine.board import NOWHERE
from game.engine.native import compiled, lowest_bit, plain, table, without_lowest_bit
from game.engine.xiangqi.attacks import TARGETS
from game.engine.xiangqi.board import (
    ADVISOR,
    CANNON,
    CHARIOT,
    ELEPHANT,
    HORSE,
    RANKS,
    SOLDIER,
    VALUES,
    XiangqiBoard,
    gap,
    next_piece,
    officers,
)
from game.rules import Side
from game.xiangqi.moves import GRID

_FULL_PHASE = 16  # a chariot counts two, and a horse or cannon one
_MENACE = table([0, 1, 0, 0, 2, 2, 3, 0])  # by kind, once across the river


def _placement(kind: int, square: int) -> tuple[int, int]:
    """A red piece's middlegame and endgame bonus on a point."""
    rank, inward = GRID.rank(square), min(GRID.file(square), 8 - GRID.file(square))
    # A soldier gains by crossing the river and nearing the palace, and is spent on the last rank.
    crossed = (0, 0, 0, 0, 0, 45, 65, 75, 70, -20)[rank] + (0, 6, 16, 26, 30)[inward] * (rank >= 5)
    at_home = (0, 0, 0, 0, 15)[inward] + 14 * (rank == 4 and inward == 2)
    horse = (-25, -5, 8, 12, 10)[inward] + (-20, -12, 5, 12, 22, 28, 38, 36, 30, -5)[rank]
    cannon = (0, 2, 4, 10, 28)[inward] * (rank <= 6) + 15 * (rank == 9 and inward <= 1)
    chariot = (-12, 6, 2, 12, 6)[inward] + (-12, 0, 0, 6, 16, 16, 20, 10, 14, 8)[rank]
    return [
        (0, 0),
        (at_home - 35 + crossed, 15 + crossed),
        (8 * (inward == 4) - 8 * (rank == 2), 0),
        (16 * (inward == 4) - 10 * (inward == 0), 5 * (inward == 4)),
        (horse - 25 - 40 * (rank == 1 and inward == 4), horse + 20),
        (cannon + 20, 10 * (inward >= 3) - 30),
        (chariot, 10 * (inward >= 3)),
        (15 * (inward == 4) - 45 * rank, 10 * (inward == 4) - 10 * rank),
    ][kind]


_PLACEMENT = table(
    [
        [_placement(kind, GRID.seen_by(side, square)) for square in GRID.squares]
        for kind in range(8)
        for side in Side
    ]
)


@compiled
def evaluate(b: XiangqiBoard) -> int:
    us, them = b.side, b.side ^ 1
    phase = officers(b, us) + officers(b, them) + b.counts[2 * CHARIOT] + b.counts[2 * CHARIOT + 1]
    lead = _worth(b, us, phase) - _worth(b, them, phase)
    leader = us if lead > 0 else them
    # Guards cannot mate, and one horse or cannon does not beat a full set of them.
    force = officers(b, leader) + b.counts[2 * CHARIOT + leader] + b.counts[2 * SOLDIER + leader]
    if force == 0 or (force == 1 and _guards(b, leader ^ 1) >= 2):
        lead //= 8
    return lead + 10


@compiled
def _guards(b: XiangqiBoard, side: int) -> int:
    return b.counts[2 * ADVISOR + side] + b.counts[2 * ELEPHANT + side]


@compiled
def _worth(b: XiangqiBoard, side: int, phase: int) -> int:
    always = middle = end = menace = 0
    for word in range(2):
        pieces = b.by_side[side, word]
        while pieces:
            square, pieces = 64 * word + lowest_bit(pieces), without_lowest_bit(pieces)
            piece = b.squares[square]
            always += VALUES[piece >> 1] + _mobility(b, square, piece)
            middle += _PLACEMENT[piece, square, 0]
            end += _PLACEMENT[piece, square, 1]
            menace += _MENACE[piece >> 1] * ((RANKS[square] >= 5) != side)
    middle += menace * menace * (6 - _guards(b, side ^ 1)) // 5 + _cannon_threats(b, side)
    return always + (middle * phase + end * (_FULL_PHASE - phase)) // _FULL_PHASE


@compiled
def _mobility(b: XiangqiBoard, square: int, piece: int) -> int:
    moves = 0
    if piece >> 1 == CHARIOT:
        for direction in range(4):
            moves += gap(b, square, direction)
        return 4 * moves - 30
    if piece >> 1 == HORSE:
        for index in range(8):
            target, leg = TARGETS[piece, square, index, 0], TARGETS[piece, square, index, 1]
            moves += (target != NOWHERE) & (b.squares[leg] == 0)
        return 9 * moves - 40
    return 0


@compiled
def _cannon_threats(b: XiangqiBoard, side: int) -> int:
    """A cannon that faces the enemy general over no piece, or over two, ties the defence down."""
    towards_us, cannon = plain(2 - 2 * side), 2 * CANNON + side
    general = b.generals[side ^ 1]
    first = next_piece(b, general, towards_us)
    if b.squares[first] == cannon:
        return 110 if gap(b, general, towards_us) >= 2 else 20
    third = next_piece(b, next_piece(b, first, towards_us), towards_us)
    return 25 if b.squares[third] == cannon else 0
