"""Legal Xiangqi moves. Only those that could expose the general are tried on the board."""

from game.engine.board import NOWHERE, add_move, target_of
from game.engine.native import compiled, lowest_bit, plain, without_lowest_bit
from game.engine.xiangqi.attacks import ORIGINS, TARGETS, is_attacked_after, may_check
from game.engine.xiangqi.board import (
    CANNON,
    CHARIOT,
    FREE_ELEPHANT,
    GENERAL,
    HAS_FREE_GUARDS,
    HORSE,
    RAYS,
    XiangqiBoard,
    gap,
    next_piece,
)

_EVERY_POINT = -1


@compiled
def generate(b: XiangqiBoard, end: int, with_quiet: int) -> int:
    suspects = _EVERY_POINT if b.checkers[b.ply] else _suspects(b)
    for word in range(2):
        pieces = b.by_side[b.side, word]
        while pieces:
            bit, pieces = lowest_bit(pieces), without_lowest_bit(pieces)
            origin, start = 64 * word + bit, end
            if CANNON <= b.squares[origin] >> 1 <= CHARIOT:
                end = _slides(b, end, origin, with_quiet)
            else:
                end = _steps(b, end, origin, with_quiet)
            if suspects >> bit & 1:
                end = _keep_safe(b, start, end, origin)
    return end


@compiled
def _suspects(b: XiangqiBoard) -> int:
    """The points whose pieces may not be free to move, as bits modulo 64."""
    general, enemy = b.generals[b.side], b.side ^ 1
    suspects = 1 << (general & 63)
    for direction in range(4):
        first = next_piece(b, general, direction)
        if b.squares[first] == 2 * CANNON + enemy:
            return _EVERY_POINT  # any piece might step in as its screen
        second = next_piece(b, first, direction)
        if b.squares[second] == 2 * CHARIOT + enemy or b.squares[second] == 2 * GENERAL + enemy:
            suspects |= 1 << (first & 63)
        if b.squares[next_piece(b, second, direction)] == 2 * CANNON + enemy:
            suspects |= 1 << (first & 63) | 1 << (second & 63)
    if HAS_FREE_GUARDS:
        suspects |= _legs(b, general, 2 * FREE_ELEPHANT + enemy)
    return suspects | _legs(b, general, 2 * HORSE + enemy)


@compiled
def _legs(b: XiangqiBoard, general: int, leaper: int) -> int:
    """The points that keep pieces of this sort from leaping at a general."""
    legs = 0
    for index in range(8):
        if b.squares[ORIGINS[leaper, general, index, 0]] == leaper:
            legs |= 1 << (ORIGINS[leaper, general, index, 1] & 63)
    return legs


@compiled
def _is_prey(b: XiangqiBoard, square: int) -> bool:
    return (b.squares[square] != 0) & (b.squares[square] & 1 != b.side)


@compiled
def _slides(b: XiangqiBoard, end: int, origin: int, with_quiet: int) -> int:
    is_cannon = b.squares[origin] >> 1 == CANNON
    for direction in range(4):
        free = gap(b, origin, direction)
        for distance in range(free if with_quiet else 0):
            end = add_move(b, end, origin, plain(RAYS[origin, direction, distance]), 0)
        target = plain(RAYS[origin, direction, free])
        if is_cannon:
            target = next_piece(b, target, direction)
        # Written always and kept only sometimes: a branch here is often mispredicted.
        add_move(b, end, origin, target, 0)
        end += _is_prey(b, target)
    return end


@compiled
def _steps(b: XiangqiBoard, end: int, origin: int, with_quiet: int) -> int:
    piece, index = b.squares[origin], 0
    while TARGETS[piece, origin, index, 0] != NOWHERE:
        target, leg = plain(TARGETS[piece, origin, index, 0]), TARGETS[piece, origin, index, 1]
        is_wanted = _is_prey(b, target) | ((b.squares[target] == 0) & (with_quiet != 0))
        add_move(b, end, origin, target, 0)
        end += is_wanted & (b.squares[leg] == 0)
        index += 1
    return end


@compiled
def _keep_safe(b: XiangqiBoard, start: int, end: int, origin: int) -> int:
    kept = start
    for index in range(start, end):
        target = target_of(b.moves[index])
        # A move far from the general neither answers a check nor allows one.
        if may_check(origin, target, b.generals[b.side]):
            is_safe = not is_attacked_after(b, origin, target, b.side)
        else:
            is_safe = not b.checkers[b.ply]
        b.moves[kept] = b.moves[index]
        kept += is_safe
    return kept
