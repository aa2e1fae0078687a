"""Legal chess moves. Pins and checks limit the targets, so no move has to be tried."""

from game.engine.board import add_move
from game.engine.chess.attacks import (
    BETWEEN,
    KING_ATTACKS,
    KNIGHT_ATTACKS,
    PAWN_ATTACKS,
    RAY_THROUGH,
    attackers,
    bishop_attacks,
    king_of,
    rook_attacks,
)
from game.engine.chess.board import (
    BISHOP,
    CASTLING,
    EN_PASSANT,
    KNIGHT,
    ORDINARY,
    PAWN,
    QUEEN,
    ROOK,
    ChessBoard,
    occupied,
)
from game.engine.native import compiled, lowest_bit, shift_right, table, without_lowest_bit

_A_FILE, _H_FILE, _BACK_RANKS = (
    int(table([bits])[0]) for bits in (0x0101010101010101, 0x8080808080808080, 0xFF000000000000FF)
)
_THIRD_RANKS = table([0xFF << 16, 0xFF << 40])


@compiled
def generate(b: ChessBoard, end: int, with_quiet: int) -> int:
    own, theirs, pieces = b.by_side[b.side], b.by_side[b.side ^ 1], occupied(b)
    king, checkers = king_of(b, b.side), b.checkers[b.ply]
    wanted = ~own if with_quiet else theirs
    end = _king_moves(b, end, king, wanted)
    if without_lowest_bit(checkers):
        return end
    if with_quiet and not checkers and b.rights[b.ply]:
        end = _castlings(b, end, king)
    allowed = checkers | BETWEEN[king, lowest_bit(checkers)] if checkers else -1
    pinned = _pinned(b, king)

    knights = own & b.by_kind[KNIGHT] & ~pinned
    while knights:
        origin, knights = lowest_bit(knights), without_lowest_bit(knights)
        end = _add_all(b, end, origin, KNIGHT_ATTACKS[origin] & wanted & allowed)
    for kind in (BISHOP, ROOK):
        sliders = own & (b.by_kind[kind] | b.by_kind[QUEEN])
        while sliders:
            origin, sliders = lowest_bit(sliders), without_lowest_bit(sliders)
            reach = rook_attacks(origin, pieces) if kind == ROOK else bishop_attacks(origin, pieces)
            if pinned >> origin & 1:
                reach &= RAY_THROUGH[king, origin]
            end = _add_all(b, end, origin, reach & wanted & allowed)

    pawns = own & b.by_kind[PAWN]
    allowed &= wanted | _BACK_RANKS  # a promotion is never quiet
    end = _pawn_moves(b, end, pawns & ~pinned, allowed)
    pawns &= pinned
    while pawns:
        origin, pawns = lowest_bit(pawns), without_lowest_bit(pawns)
        end = _pawn_moves(b, end, 1 << origin, allowed & RAY_THROUGH[king, origin])
    return _en_passant(b, end, king) if b.passed[b.ply] else end


@compiled
def _add_all(b: ChessBoard, end: int, origin: int, targets: int) -> int:
    while targets:
        end = add_move(b, end, origin, lowest_bit(targets), ORDINARY)
        targets = without_lowest_bit(targets)
    return end


@compiled
def _pinned(b: ChessBoard, king: int) -> int:
    theirs = b.by_side[b.side ^ 1]
    snipers = theirs & (
        rook_attacks(king, theirs) & (b.by_kind[ROOK] | b.by_kind[QUEEN])
        | bishop_attacks(king, theirs) & (b.by_kind[BISHOP] | b.by_kind[QUEEN])
    )
    pinned = 0
    while snipers:
        shields = BETWEEN[king, lowest_bit(snipers)] & b.by_side[b.side]
        if not without_lowest_bit(shields):
            pinned |= shields
        snipers = without_lowest_bit(snipers)
    return pinned


@compiled
def _king_moves(b: ChessBoard, end: int, king: int, wanted: int) -> int:
    targets, others = KING_ATTACKS[king] & wanted, occupied(b) ^ 1 << king
    while targets:
        target, targets = lowest_bit(targets), without_lowest_bit(targets)
        if not attackers(b, target, b.side ^ 1, others):
            end = add_move(b, end, king, target, ORDINARY)
    return end


@compiled
def _castlings(b: ChessBoard, end: int, king: int) -> int:
    for right in range(2 * b.side, 2 * b.side + 2):
        if not b.rights[b.ply] >> right & 1:
            continue
        rook, king_target, rook_target = castling_squares(b, right)
        # Without the rook, which may have shielded the king from a piece further along the rank.
        others = occupied(b) ^ 1 << king ^ 1 << rook
        path = BETWEEN[king, king_target] | 1 << king_target
        if (path | BETWEEN[rook, rook_target] | 1 << rook_target) & others:
            continue
        while path and not attackers(b, lowest_bit(path), b.side ^ 1, others):
            path = without_lowest_bit(path)
        if not path:
            end = add_move(b, end, king, rook if b.is_chess960 else king_target, CASTLING)
    return end


@compiled
def castling_squares(b: ChessBoard, right: int) -> tuple[int, int, int]:
    """Where a right's rook stands, where the king lands, and where the rook does."""
    corner, is_long = 56 * (right >> 1), right & 1
    return b.rooks[right], corner + 6 - 4 * is_long, corner + 5 - 2 * is_long


@compiled
def _shifted(bits: int, step: int) -> int:
    return bits << step if step > 0 else shift_right(bits, -step)


@compiled
def _pawn_moves(b: ChessBoard, end: int, pawns: int, allowed: int) -> int:
    up, empty, prey = 8 - 16 * b.side, ~occupied(b), b.by_side[b.side ^ 1] & allowed
    pushed = _shifted(pawns, up) & empty
    pushed_twice = _shifted(pushed & _THIRD_RANKS[b.side], up) & empty
    end = _add_pawns(b, end, _shifted(pawns & ~_A_FILE, up - 1) & prey, up - 1)
    end = _add_pawns(b, end, _shifted(pawns & ~_H_FILE, up + 1) & prey, up + 1)
    end = _add_pawns(b, end, pushed & allowed, up)
    return _add_pawns(b, end, pushed_twice & allowed, 2 * up)


@compiled
def _add_pawns(b: ChessBoard, end: int, targets: int, step: int) -> int:
    while targets:
        target, targets = lowest_bit(targets), without_lowest_bit(targets)
        if _BACK_RANKS >> target & 1:
            for kind in range(KNIGHT, QUEEN + 1):
                end = add_move(b, end, target - step, target, kind)
        else:
            end = add_move(b, end, target - step, target, ORDINARY)
    return end


@compiled
def _en_passant(b: ChessBoard, end: int, king: int) -> int:
    passed = b.passed[b.ply]
    capturers = en_passant_capturers(b, passed, king)
    while capturers:
        end = add_move(b, end, lowest_bit(capturers), passed, EN_PASSANT)
        capturers = without_lowest_bit(capturers)
    return end


@compiled
def en_passant_capturers(b: ChessBoard, passed: int, king: int) -> int:
    """The pawns that may take en passant. Two pawns leave the rank, so each is tried."""
    victim, legal = 1 << (passed ^ 8), 0
    pawns = PAWN_ATTACKS[b.side ^ 1, passed] & b.by_kind[PAWN] & b.by_side[b.side]
    while pawns:
        pawn, pawns = 1 << lowest_bit(pawns), without_lowest_bit(pawns)
        pieces = occupied(b) ^ pawn ^ victim | 1 << passed
        if not attackers(b, king, b.side ^ 1, pieces) & ~victim:
            legal |= pawn
    return legal
