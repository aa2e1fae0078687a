"""What the network cannot learn from games that are given up early: how to finish them."""

from game.engine.chess.attacks import king_of
from game.engine.chess.board import BISHOP, KING, PAWN, QUEEN, ROOK, VALUES, ChessBoard
from game.engine.native import compiled, count_bits, without_lowest_bit


@compiled
def adjust(b: ChessBoard, score: int) -> int:
    leader = b.side if score > 0 else b.side ^ 1
    if without_lowest_bit(b.by_side[leader ^ 1]):
        return score
    force, king, bare_king = b.by_side[leader], king_of(b, leader), king_of(b, leader ^ 1)
    if not force & (b.by_kind[ROOK] | b.by_kind[QUEEN]):
        can_force_mate = force & b.by_kind[BISHOP] and count_bits(force) >= 3
        if force & b.by_kind[PAWN]:
            return score
        if not can_force_mate:
            return score // 16

    # Against a bare king: keep the material, drive it to the edge, and walk towards it.
    lead = 2000
    for kind in range(PAWN, KING):
        lead += VALUES[kind] * count_bits(force & b.by_kind[kind])
    file, rank = bare_king & 7, bare_king >> 3
    lead += 10 * (abs(2 * file - 7) + abs(2 * rank - 7))
    lead -= 10 * (abs((king & 7) - file) + abs((king >> 3) - rank))
    return lead if leader == b.side else -lead
