"""Setting a chess position up, and making and unmaking moves."""

from game.chess.moves import GRID
from game.chess.position import Position
from game.engine.board import (
    PIECE_KEYS,
    SIDE_KEY,
    SQUARES,
    flag_of,
    origin_of,
    placing_on,
    target_of,
)
from game.engine.chess.attacks import attackers, king_of
from game.engine.chess.board import (
    CASTLING,
    EN_PASSANT,
    KNIGHT,
    LETTERS,
    PAWN,
    QUEEN,
    ChessBoard,
    occupied,
)
from game.engine.chess.generation import en_passant_capturers
from game.engine.native import array, compiled, entry, plain, random_keys, table
from game.rules import Side

_RIGHTS_KEYS = random_keys(16, seed=3)
_PASSED_KEYS = random_keys(64, seed=4)
_RIGHTS_LOST = table([{0: 2, 4: 3, 7: 1, 56: 8, 60: 12, 63: 4}.get(at, 0) for at in range(64)])


def move_name(move: int) -> str:
    flag = move >> 14
    promotion = LETTERS[2 * flag + 1] if KNIGHT <= flag <= QUEEN else ""
    return GRID.names[move & 127] + GRID.names[move >> 7 & 127] + promotion


def load(b: ChessBoard, position: Position) -> None:
    array(b.squares)[:64] = [LETTERS.index(letter) for letter in position.board]
    b.ply, b.side = 0, int(position.turn is Side.SECOND)
    b.quiet_plies[0] = position.quiet_plies
    b.rights[0] = sum(1 << "KQkq".index(right) for right in position.castling)
    _derive_from_squares(b, position.en_passant or 0)


@entry
def _derive_from_squares(b: ChessBoard, passed: int) -> None:
    b.by_side[0] = b.by_side[1] = 0
    for kind in range(7):
        b.by_kind[kind] = 0
    key = SIDE_KEY * b.side ^ _RIGHTS_KEYS[b.rights[0]]
    for square in range(64):
        if b.squares[square]:
            key ^= _put(b, square, b.squares[square])
    _arrive(b, key, passed)


@compiled
def _put(b: ChessBoard, square: int, piece: int) -> int:
    """Put a piece on an empty square. Returns the change to the key, as `_lift` does."""
    b.squares[square] = piece
    b.by_kind[piece >> 1] ^= 1 << square
    b.by_side[piece & 1] ^= 1 << square
    return PIECE_KEYS[piece, square]


@compiled
def _lift(b: ChessBoard, square: int) -> int:
    change = _put(b, square, b.squares[square])
    b.squares[square] = 0
    return change


@compiled
def _arrive(b: ChessBoard, key: int, passed: int) -> None:
    """Record what is known of a new position. En passant counts only if it is legal."""
    king = king_of(b, b.side)
    b.passed[b.ply] = passed if passed and en_passant_capturers(b, passed, king) else 0
    b.keys[b.ply] = key ^ _PASSED_KEYS[b.passed[b.ply]]
    b.checkers[b.ply] = attackers(b, king, b.side ^ 1, occupied(b))


@compiled
def _depart(b: ChessBoard, rights: int) -> int:
    """Pass the turn, and return the key of the next position before its pieces move."""
    key = b.keys[b.ply] ^ SIDE_KEY ^ _PASSED_KEYS[b.passed[b.ply]] ^ _RIGHTS_KEYS[b.rights[b.ply]]
    b.ply += 1
    b.side ^= 1
    b.rights[b.ply] = rights
    return key ^ _RIGHTS_KEYS[rights]


@compiled
def _rook_path(king_target: int) -> tuple[int, int]:
    if king_target & 7 == 6:
        return king_target + 1, king_target - 1
    return king_target - 2, king_target + 1


@compiled
def make(b: ChessBoard, move: int) -> None:
    origin, target, flag = origin_of(move), target_of(move), flag_of(move)
    piece, is_pawn = b.squares[origin], b.squares[origin] >> 1 == PAWN
    victim = target ^ 8 if flag == EN_PASSANT else target
    key = _depart(b, b.rights[b.ply] & ~(_RIGHTS_LOST[origin] | _RIGHTS_LOST[target]))
    b.captured[b.ply] = b.squares[victim]
    b.quiet_plies[b.ply] = 0 if is_pawn or b.squares[victim] else b.quiet_plies[b.ply - 1] + 1
    if b.squares[victim]:
        key ^= _lift(b, victim)
    key ^= _lift(b, origin)
    key ^= _put(b, target, 2 * flag + (piece & 1) if KNIGHT <= flag <= QUEEN else piece)
    if flag == CASTLING:
        corner, beside = _rook_path(target)
        key ^= _put(b, beside, b.squares[corner])
        key ^= _lift(b, corner)
    _arrive(b, key, target ^ 8 if is_pawn and origin ^ target == 16 else 0)


@compiled
def unmake(b: ChessBoard, move: int) -> None:
    origin, target, flag = origin_of(move), target_of(move), flag_of(move)
    b.side ^= 1
    _put(b, origin, 2 * PAWN + b.side if KNIGHT <= flag <= QUEEN else b.squares[target])
    _lift(b, target)
    if b.captured[b.ply]:
        _put(b, target ^ 8 if flag == EN_PASSANT else target, b.captured[b.ply])
    if flag == CASTLING:
        corner, beside = _rook_path(target)
        _put(b, corner, b.squares[beside])
        _lift(b, beside)
    b.ply -= 1


@compiled
def changes(b: ChessBoard, move: int) -> tuple[int, int, int, int]:
    origin, target, flag = origin_of(move), target_of(move), flag_of(move)
    lifted = placing_on(b, origin)
    placed = (2 * flag + b.side) * SQUARES if KNIGHT <= flag <= QUEEN else lifted - origin
    if flag == CASTLING:
        corner, beside = _rook_path(target)
        return (
            lifted,
            placed + target,
            placing_on(b, corner),
            placing_on(b, corner) - corner + beside,
        )
    victim = target ^ 8 if flag == EN_PASSANT else target
    return lifted, placed + target, placing_on(b, victim) if b.squares[victim] else 0, plain(0)


@compiled
def make_null(b: ChessBoard) -> None:
    key = _depart(b, b.rights[b.ply])
    b.keys[b.ply] = key ^ _PASSED_KEYS[0]
    b.passed[b.ply] = b.checkers[b.ply] = b.quiet_plies[b.ply] = 0
