"""Which squares a piece attacks, by table.

A slider's table is indexed by the blockers on one line, which a multiplication gathers into six
bits ("kindergarten" bitboards).
"""

from collections.abc import Iterable
from itertools import combinations

from game.chess.moves import GRID, PAWN_CAPTURES, RAYS, STEPS
from game.engine.board import NOWHERE, origin_of, target_of
from game.engine.chess.board import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK, ChessBoard, occupied
from game.engine.native import compiled, lowest_bit, shift_right, table, wrapping_product
from game.rules import Side

_FILE, _RANK, _DIAGONAL, _ANTIDIAGONAL = range(4)
_STEPS = [(0, 1), (1, 0), (1, 1), (1, -1)]


def bitboard(squares: Iterable[int]) -> int:
    return sum(1 << square for square in squares)


def _rays(square: int, line: int) -> list[list[int]]:
    files, ranks = _STEPS[line]
    return [GRID.ray(square, (files, ranks)), GRID.ray(square, (-files, -ranks))]


def _blockers(square: int, line: int) -> list[int]:
    return [each for ray in _rays(square, line) for each in ray[:-1]]


def _gatherer(square: int, line: int) -> int:
    if line == _FILE:
        return bitboard(range(10, 56, 9)) >> GRID.file(square)  # the diagonal from c2 to h7
    return bitboard(range(1, 64, 8))  # the b-file


def _line_attacks(square: int, line: int) -> list[int]:
    attacks, rays, inner = [0] * 64, _rays(square, line), _blockers(square, line)
    gatherer = _gatherer(square, line)
    for count in range(len(inner) + 1):
        for blockers in combinations(inner, count):
            seen = 0
            for ray in rays:
                for each in ray:
                    seen |= 1 << each
                    if each in blockers:
                        break
            attacks[bitboard(blockers) * gatherer >> 58 & 63] = seen
    return attacks


def _between_and_beyond() -> tuple[list[list[int]], list[list[int]]]:
    between, beyond = ([[0] * 64 for _ in range(64)] for _ in range(2))
    for square, rays in enumerate(RAYS["q"]):
        for ray in rays:
            for distance, other in enumerate(ray):
                between[square][other] = bitboard(ray[:distance])
                beyond[square][other] = bitboard(ray)
    return between, beyond


_BLOCKERS = table([[bitboard(_blockers(at, line)) for line in range(4)] for at in range(64)])
_GATHERERS = table([[_gatherer(at, line) for line in range(4)] for at in range(64)])
_LINE_ATTACKS = table([[_line_attacks(at, line) for line in range(4)] for at in range(64)])

# The squares between two that are in line; and the whole ray from the first through the second.
BETWEEN, RAY_THROUGH = map(table, _between_and_beyond())
KNIGHT_ATTACKS = table([bitboard(squares) for squares in STEPS["n"]])
KING_ATTACKS = table([bitboard(squares) for squares in STEPS["k"]])
PAWN_ATTACKS = table([[bitboard(squares) for squares in PAWN_CAPTURES[side]] for side in Side])


@compiled
def _along(square: int, line: int, pieces: int) -> int:
    gathered = wrapping_product(pieces & _BLOCKERS[square, line], _GATHERERS[square, line])
    return _LINE_ATTACKS[square, line, shift_right(gathered, 58)]


@compiled
def rook_attacks(square: int, pieces: int) -> int:
    return _along(square, _FILE, pieces) | _along(square, _RANK, pieces)


@compiled
def bishop_attacks(square: int, pieces: int) -> int:
    return _along(square, _DIAGONAL, pieces) | _along(square, _ANTIDIAGONAL, pieces)


@compiled
def attacks_of(piece: int, square: int, pieces: int) -> int:
    kind = piece >> 1
    if kind == PAWN:
        return PAWN_ATTACKS[piece & 1, square]
    if kind == KNIGHT:
        return KNIGHT_ATTACKS[square]
    if kind == KING:
        return KING_ATTACKS[square]
    straight = rook_attacks(square, pieces) if kind != BISHOP else 0
    return straight | (bishop_attacks(square, pieces) if kind != ROOK else 0)


@compiled
def attackers(b: ChessBoard, square: int, side: int, pieces: int) -> int:
    """`side`'s attackers of a square, with `pieces` as the blockers."""
    return b.by_side[side] & (
        PAWN_ATTACKS[side ^ 1, square] & b.by_kind[PAWN]
        | KNIGHT_ATTACKS[square] & b.by_kind[KNIGHT]
        | KING_ATTACKS[square] & b.by_kind[KING]
        | bishop_attacks(square, pieces) & (b.by_kind[BISHOP] | b.by_kind[QUEEN])
        | rook_attacks(square, pieces) & (b.by_kind[ROOK] | b.by_kind[QUEEN])
    )


@compiled
def king_of(b: ChessBoard, side: int) -> int:
    return lowest_bit(b.by_kind[KING] & b.by_side[side])


@compiled
def cheapest_attacker(b: ChessBoard, square: int, side: int) -> int:
    found = attackers(b, square, side, occupied(b))
    for kind in range(PAWN, KING + 1):
        if found & b.by_kind[kind]:
            return lowest_bit(found & b.by_kind[kind])
    return NOWHERE


@compiled
def gives_check(b: ChessBoard, move: int) -> bool:
    attacked = attacks_of(b.squares[origin_of(move)], target_of(move), occupied(b))
    return attacked & b.by_kind[KING] & b.by_side[b.side ^ 1] != 0
