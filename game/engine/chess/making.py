"""Setting a chess position up, and making and unmaking moves."""

from game.chess.castling import owner_of
from game.chess.moves import GRID, king_square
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
from game.engine.chess.generation import castling_squares, en_passant_capturers
from game.engine.native import array, compiled, entry, plain, random_keys
from game.rules import Side

_RIGHTS_KEYS = random_keys(16, seed=3)
_PASSED_KEYS = random_keys(64, seed=4)


def move_name(move: int) -> str:
    flag = move >> 14
    promotion = LETTERS[2 * flag + 1] if KNIGHT <= flag <= QUEEN else ""
    return GRID.names[move & 127] + GRID.names[move >> 7 & 127] + promotion


def load(b: ChessBoard, position: Position) -> None:
    array(b.squares)[:64] = [LETTERS.index(letter) for letter in position.board]
    b.ply, b.side = 0, int(position.turn is Side.SECOND)
    b.quiet_plies[0] = position.quiet_plies
    _load_rights(b, position)
    _derive_from_squares(b, position.en_passant or 0)


def _load_rights(b: ChessBoard, position: Position) -> None:
    b.is_chess960, b.rights[0] = position.is_chess960, 0
    array(b.rights_lost).fill(0)
    for rook in position.castling:
        king = king_square(position.board, owner_of(rook))
        right = 2 * (owner_of(rook) is Side.SECOND) + (rook < king)
        b.rooks[right] = rook
        b.rights[0] |= 1 << right
        b.rights_lost[king] |= 1 << right
        b.rights_lost[rook] |= 1 << right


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
def _castling_squares(b: ChessBoard, move: int) -> tuple[int, int, int]:
    return castling_squares(b, 2 * (origin_of(move) >> 5) + (target_of(move) < origin_of(move)))


@compiled
def _castle(b: ChessBoard, king: int, rook: int, king_target: int, rook_target: int) -> int:
    """Both are lifted first, since either may land where the other stood."""
    king_piece, rook_piece = b.squares[king], b.squares[rook]
    change = _lift(b, king) ^ _lift(b, rook)
    return change ^ _put(b, king_target, king_piece) ^ _put(b, rook_target, rook_piece)


@compiled
def make(b: ChessBoard, move: int) -> None:
    origin, target, flag = origin_of(move), target_of(move), flag_of(move)
    piece, is_pawn = b.squares[origin], b.squares[origin] >> 1 == PAWN
    victim = target ^ 8 if flag == EN_PASSANT else target
    key = _depart(b, b.rights[b.ply] & ~(b.rights_lost[origin] | b.rights_lost[target]))
    if flag == CASTLING:
        rook, king_target, rook_target = _castling_squares(b, move)
        b.captured[b.ply], b.quiet_plies[b.ply] = 0, b.quiet_plies[b.ply - 1] + 1
        _arrive(b, key ^ _castle(b, origin, rook, king_target, rook_target), plain(0))
        return
    b.captured[b.ply] = b.squares[victim]
    b.quiet_plies[b.ply] = 0 if is_pawn or b.squares[victim] else b.quiet_plies[b.ply - 1] + 1
    if b.squares[victim]:
        key ^= _lift(b, victim)
    key ^= _lift(b, origin)
    key ^= _put(b, target, 2 * flag + (piece & 1) if KNIGHT <= flag <= QUEEN else piece)
    _arrive(b, key, target ^ 8 if is_pawn and origin ^ target == 16 else 0)


@compiled
def unmake(b: ChessBoard, move: int) -> None:
    origin, target, flag = origin_of(move), target_of(move), flag_of(move)
    b.side ^= 1
    if flag == CASTLING:
        rook, king_target, rook_target = _castling_squares(b, move)
        _castle(b, king_target, rook_target, origin, rook)
        b.ply -= 1
        return
    _put(b, origin, 2 * PAWN + b.side if KNIGHT <= flag <= QUEEN else b.squares[target])
    _lift(b, target)
    if b.captured[b.ply]:
        _put(b, target ^ 8 if flag == EN_PASSANT else target, b.captured[b.ply])
    b.ply -= 1


@compiled
def changes(b: ChessBoard, move: int) -> tuple[int, int, int, int]:
    origin, target, flag = origin_of(move), target_of(move), flag_of(move)
    lifted = placing_on(b, origin)
    placed = (2 * flag + b.side) * SQUARES if KNIGHT <= flag <= QUEEN else lifted - origin
    if flag == CASTLING:
        rook, king_target, rook_target = _castling_squares(b, move)
        also_lifted = placing_on(b, rook)
        return lifted, placed + king_target, also_lifted, also_lifted - rook + rook_target
    victim = target ^ 8 if flag == EN_PASSANT else target
    return lifted, placed + target, placing_on(b, victim) if b.squares[victim] else 0, plain(0)


@compiled
def make_null(b: ChessBoard) -> None:
    key = _depart(b, b.rights[b.ply])
    b.keys[b.ply] = key ^ _PASSED_KEYS[0]
    b.passed[b.ply] = b.checkers[b.ply] = b.quiet_plies[b.ply] = 0
