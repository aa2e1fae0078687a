"""Cờ úp's moves: Xiangqi's, with the covers kept track of."""

from game.engine.board import PIECES, SQUARES, flag_of, origin_of, target_of
from game.engine.jieqi.board import LETTERS, MOVER_COVERED, VICTIM_COVERED, JieqiBoard, placing_on
from game.engine.native import array, compiled, plain, random_keys
from game.engine.xiangqi import generation, making
from game.engine.xiangqi.attacks import is_attacked
from game.engine.xiangqi.board import UNTURNED
from game.jieqi.position import COVERED, Position

_COVER_KEYS = random_keys(SQUARES, seed=5)
_UNSEEN_KEYS = random_keys(PIECES, 16, seed=6)


def load(b: JieqiBoard, position: Position) -> None:
    making.load(b, position.acting)
    array(b.is_covered)[:SQUARES] = [letter in COVERED for letter in position.board]
    array(b.covered_counts)[:] = [position.board.count(letter) for letter in COVERED]
    array(b.unseen)[:] = [position.unseen.count(letter) for letter in LETTERS]
    for square in array(b.is_covered).nonzero()[0].tolist():
        b.keys[0] ^= _COVER_KEYS[square]
    for piece in range(PIECES):
        b.keys[0] ^= _UNSEEN_KEYS[piece, b.unseen[piece]]


@compiled
def generate(b: JieqiBoard, start: int, with_quiet: int) -> int:
    end = generation.generate(b, start, with_quiet)
    for index in range(start, end):
        move = b.moves[index]
        mover, victim = b.is_covered[origin_of(move)], b.is_covered[target_of(move)]
        b.moves[index] |= (mover * MOVER_COVERED | victim * VICTIM_COVERED) << 14
    return end


@compiled
def _exchange(b: JieqiBoard, square: int, piece: int) -> int:
    """Put another piece in the place of one. Returns the change to the key."""
    old = b.squares[square]
    b.counts[old] -= 1
    b.counts[piece] += 1
    return making.flip(b, square, old) ^ making.flip(b, square, piece)


@compiled
def _flip_cover(b: JieqiBoard, square: int) -> int:
    b.is_covered[square] ^= 1
    return _COVER_KEYS[square]


@compiled
def make(b: JieqiBoard, move: int) -> None:
    origin, target, change = origin_of(move), target_of(move), 0
    b.movers[b.ply + 1], b.landings[b.ply + 1] = b.squares[origin], target
    if flag_of(move) & MOVER_COVERED:
        change ^= _flip_cover(b, origin) ^ _exchange(b, origin, 2 * UNTURNED + b.side)
    if flag_of(move) & VICTIM_COVERED:
        change ^= _flip_cover(b, target)
    b.covered_counts[b.side ^ 1] -= _takes_covered(move, b.squares[target])
    making.make(b, move)
    b.keys[b.ply] ^= change


@compiled
def _takes_covered(move: int, victim: int) -> bool:
    return flag_of(move) & VICTIM_COVERED != 0 or victim >> 1 == UNTURNED


@compiled
def unmake(b: JieqiBoard, move: int) -> None:
    b.covered_counts[b.side] += _takes_covered(move, b.captured[b.ply])
    making.unmake(b, move)
    if flag_of(move) & MOVER_COVERED:
        _flip_cover(b, origin_of(move))
        _exchange(b, origin_of(move), b.movers[b.ply + 1])
    if flag_of(move) & VICTIM_COVERED:
        _flip_cover(b, target_of(move))


@compiled
def make_null(b: JieqiBoard) -> None:
    making.make_null(b)
    b.landings[b.ply] = SQUARES


@compiled
def changes(b: JieqiBoard, move: int) -> tuple[int, int, int, int]:
    origin, target = origin_of(move), target_of(move)
    lifted, taken = placing_on(b, origin), placing_on(b, target) if b.squares[target] else 0
    return lifted, lifted - origin + target, taken, plain(0)


@compiled
def awaits_turning(b: JieqiBoard) -> bool:
    return b.squares[b.landings[b.ply]] >> 1 == UNTURNED


@compiled
def turn(b: JieqiBoard, piece: int) -> None:
    """Show the piece that has just moved to be this one. A second call undoes the first."""
    step = -1 if awaits_turning(b) else 1
    shown = piece if step < 0 else 2 * UNTURNED + (piece & 1)
    b.keys[b.ply] ^= _exchange(b, b.landings[b.ply], shown) ^ _UNSEEN_KEYS[piece, b.unseen[piece]]
    b.unseen[piece] += step
    b.covered_counts[piece & 1] += step
    b.keys[b.ply] ^= _UNSEEN_KEYS[piece, b.unseen[piece]]
    b.checkers[b.ply] = is_attacked(b, b.generals[b.side], b.side ^ 1)
