"""Which Xiangqi pieces attack a point."""

from game.engine.board import NOWHERE, origin_of, target_of
from game.engine.native import Ints, compiled, plain, table
from game.engine.xiangqi.board import (
    CANNON,
    CHARIOT,
    ELEPHANT,
    FREE_ADVISOR,
    FREE_ELEPHANT,
    GENERAL,
    HAS_FREE_GUARDS,
    HORSE,
    LETTERS,
    SOLDIER,
    XiangqiBoard,
    next_piece,
    toggle,
)
from game.xiangqi import moves


def _step_table(steps: dict[str, list[dict[int, int | None]]]) -> Ints:
    """By piece and point: up to eight far ends, each with its leg, and then NOWHERE."""
    rows = [[[[NOWHERE] * 2] * 9 for _ in range(90)] for _ in LETTERS]
    for letter, by_point in steps.items():
        for point, ends in enumerate(by_point):
            for index, (end, leg) in enumerate(ends.items()):
                rows[LETTERS.index(letter)][point][index] = [end, NOWHERE if leg is None else leg]
    return table(rows, "i1")


def _matters(general: int, square: int) -> bool:
    files, ranks = (abs(of(general) - of(square)) for of in (moves.GRID.file, moves.GRID.rank))
    return files * ranks <= 2 or (HAS_FREE_GUARDS and files == ranks == 2)


TARGETS = _step_table(moves.STEPS)
ORIGINS = _step_table(moves.ORIGINS)
# Whether a point is in line with a general, a leap from it, or in the way of that leap.
_NEAR_GENERAL = table([[_matters(at, other) for other in range(90)] for at in range(90)], "i1")


@compiled
def _stepper(b: XiangqiBoard, square: int, piece: int) -> int:
    """The point from which a piece of this sort steps to `square`, or NOWHERE."""
    index = 0
    while ORIGINS[piece, square, index, 0] != NOWHERE:
        origin, leg = ORIGINS[piece, square, index, 0], ORIGINS[piece, square, index, 1]
        if b.squares[origin] == piece and not b.squares[leg]:
            return plain(origin)
        index += 1
    return NOWHERE


@compiled
def _free_guard(b: XiangqiBoard, square: int, side: int) -> int:
    origin = _stepper(b, square, 2 * FREE_ELEPHANT + side)
    return origin if origin != NOWHERE else _stepper(b, square, 2 * FREE_ADVISOR + side)


@compiled
def is_attacked(b: XiangqiBoard, general: int, enemy: int) -> bool:
    """Whether a general on this point is in check, or faces the other."""
    for direction in range(4):
        first = next_piece(b, general, direction)
        if b.squares[first] == 2 * CHARIOT + enemy or b.squares[first] == 2 * GENERAL + enemy:
            return True
        if b.squares[next_piece(b, first, direction)] == 2 * CANNON + enemy:
            return True
    if HAS_FREE_GUARDS and _free_guard(b, general, enemy) != NOWHERE:
        return True
    return (
        _stepper(b, general, 2 * HORSE + enemy) != NOWHERE
        or _stepper(b, general, 2 * SOLDIER + enemy) != NOWHERE
    )


@compiled
def is_attacked_after(b: XiangqiBoard, origin: int, target: int, side: int) -> bool:
    """Whether `side`'s general would be attacked after a move by either side."""
    piece, victim = b.squares[origin], b.squares[target]
    general = target if origin == b.generals[side] else b.generals[side]
    toggle(b, origin, piece)
    if victim:
        b.squares[target] = piece
    else:
        toggle(b, target, piece)
    attacked = is_attacked(b, general, side ^ 1)
    if victim:
        b.squares[target] = victim
    else:
        toggle(b, target, piece)
    toggle(b, origin, piece)
    return attacked


@compiled
def may_check(origin: int, target: int, general: int) -> bool:
    """A quick test that passes every checking move, and turns most others away."""
    return _NEAR_GENERAL[general, origin] | _NEAR_GENERAL[general, target] != 0


@compiled
def gives_check(b: XiangqiBoard, move: int) -> bool:
    origin, target, enemy = origin_of(move), target_of(move), b.side ^ 1
    return may_check(origin, target, b.generals[enemy]) and is_attacked_after(
        b, origin, target, enemy
    )


@compiled
def cheapest_attacker(b: XiangqiBoard, square: int, side: int) -> int:
    for kind in range(SOLDIER, HORSE + 1):
        origin = _stepper(b, square, 2 * kind + side)
        if HAS_FREE_GUARDS and kind == ELEPHANT and origin == NOWHERE:
            origin = _free_guard(b, square, side)
        if origin != NOWHERE:
            return origin
    chariot = NOWHERE
    for direction in range(4):
        first = next_piece(b, square, direction)
        second = next_piece(b, first, direction)
        if b.squares[second] == 2 * CANNON + side:
            return second
        if b.squares[first] == 2 * CHARIOT + side:
            chariot = first
    return chariot if chariot != NOWHERE else _stepper(b, square, 2 * GENERAL + side)
