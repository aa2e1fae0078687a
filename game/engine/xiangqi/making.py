"""Setting a Xiangqi position up, and making and unmaking moves."""

from game.engine.board import PIECE_KEYS, SIDE_KEY, origin_of, placing_on, target_of
from game.engine.native import array, compiled, entry, plain
from game.engine.xiangqi.attacks import is_attacked, may_check
from game.engine.xiangqi.board import GENERAL, LETTERS, XiangqiBoard, toggle
from game.rules import Side
from game.xiangqi.moves import GRID
from game.xiangqi.position import Position


def move_name(move: int) -> str:
    return GRID.names[move & 127] + GRID.names[move >> 7 & 127]


def load(b: XiangqiBoard, position: Position) -> None:
    for field in (b.lines, b.by_side, b.counts):
        array(field).fill(0)
    array(b.squares)[:90] = [LETTERS.index(letter) for letter in position.board]
    b.ply, b.side = 0, int(position.turn is Side.SECOND)
    b.quiet_plies[0] = position.quiet_plies
    _derive_from_squares(b)


@entry
def _derive_from_squares(b: XiangqiBoard) -> None:
    b.keys[0] = SIDE_KEY * b.side
    for square in range(90):
        piece, b.squares[square] = b.squares[square], 0
        if piece:
            b.keys[0] ^= flip(b, square, piece)
            b.counts[piece] += 1
            if piece >> 1 == GENERAL:
                b.generals[piece & 1] = square
    b.checkers[0] = is_attacked(b, b.generals[b.side], b.side ^ 1)


@compiled
def flip(b: XiangqiBoard, square: int, piece: int) -> int:
    """Put a piece on an empty point or lift it off again. Returns the change to the key."""
    toggle(b, square, piece)
    b.by_side[piece & 1, square >> 6] ^= 1 << (square & 63)
    return PIECE_KEYS[piece, square]


@compiled
def _shift(b: XiangqiBoard, origin: int, target: int) -> int:
    piece = b.squares[origin]
    if piece >> 1 == GENERAL:
        b.generals[piece & 1] = target
    return flip(b, origin, piece) ^ flip(b, target, piece)


@compiled
def make(b: XiangqiBoard, move: int) -> None:
    origin, target = origin_of(move), target_of(move)
    key, victim = b.keys[b.ply] ^ SIDE_KEY, b.squares[target]
    b.ply += 1
    b.side ^= 1
    b.captured[b.ply] = victim
    b.quiet_plies[b.ply] = 0 if victim else b.quiet_plies[b.ply - 1] + 1
    if victim:
        key ^= flip(b, target, victim)
        b.counts[victim] -= 1
    b.keys[b.ply] = key ^ _shift(b, origin, target)
    general = b.generals[b.side]
    b.checkers[b.ply] = may_check(origin, target, general) and is_attacked(b, general, b.side ^ 1)


@compiled
def unmake(b: XiangqiBoard, move: int) -> None:
    victim = b.captured[b.ply]
    _shift(b, target_of(move), origin_of(move))
    if victim:
        flip(b, target_of(move), victim)
        b.counts[victim] += 1
    b.ply -= 1
    b.side ^= 1


@compiled
def changes(b: XiangqiBoard, move: int) -> tuple[int, int, int, int]:
    origin, target = origin_of(move), target_of(move)
    lifted, taken = placing_on(b, origin), placing_on(b, target) if b.squares[target] else 0
    return lifted, lifted - origin + target, taken, plain(0)


@compiled
def make_null(b: XiangqiBoard) -> None:
    b.ply += 1
    b.side ^= 1
    b.keys[b.ply] = b.keys[b.ply - 1] ^ SIDE_KEY
    b.checkers[b.ply] = b.quiet_plies[b.ply] = 0
