"""A hand-written chess evaluation, blended from the middlegame to the endgame as pieces leave."""

from game.chess.moves import GRID
from game.engine.chess.attacks import KING_ATTACKS, attacks_of, bitboard, king_of
from game.engine.chess.board import BISHOP, KING, PAWN, ROOK, VALUES, ChessBoard, occupied
from game.engine.native import compiled, count_bits, lowest_bit, table, without_lowest_bit

# By kind: none, pawn, knight, bishop, rook, queen, king.
_PHASES = table([0, 0, 1, 1, 2, 4, 0])
_PER_MOVE = table([0, 0, 5, 5, 3, 2, 0])
_USUAL_MOVES = table([0, 0, 4, 6, 6, 12, 0])
_MENACE = table([0, 0, 3, 2, 3, 4, 0])
_FULL_PHASE = 24
_PASSED_BY_RANK = table([0, 5, 10, 20, 40, 70, 110, 0])


def _placement(kind: int, square: int) -> tuple[int, int]:
    """A white piece's middlegame and endgame bonus on a square."""
    rank, inward = GRID.rank(square), min(GRID.file(square), 7 - GRID.file(square))
    centre = inward + min(rank, 7 - rank) - 3
    undeveloped = 12 * (rank == 0)
    return [
        (0, 0),
        ((0, 0, 3, 9)[inward] * min(rank - 1, 3) - 15, 4 * rank),
        (9 * centre + 3 * min(rank, 5) - undeveloped, 8 * centre),
        (4 * centre - undeveloped, 4 * centre),
        (4 * inward + 20 * (rank == 6) - 20, 25 + 10 * (rank == 6)),
        (centre, 30 + 6 * centre),
        ((25, 35, 5, -5)[inward] - 30 * rank, 13 * centre),
    ][kind]


def _ahead(side: int, square: int) -> int:
    """The squares from which a pawn could stop the pawn on `square`."""
    return bitboard(
        other
        for other in range(64)
        if abs(GRID.file(other) - GRID.file(square)) <= 1
        and (GRID.rank(other) - GRID.rank(square)) * (1 - 2 * side) > 0
    )


_PLACEMENT = table([[_placement(kind, square) for square in range(64)] for kind in range(7)])
_AHEAD = table([[_ahead(side, square) for square in range(64)] for side in range(2)])
_FILES = table([bitboard(range(file, 64, 8)) for file in range(8)])


@compiled
def evaluate(b: ChessBoard) -> int:
    phase = 0
    for kind in range(PAWN, KING):
        phase += _PHASES[kind] * count_bits(b.by_kind[kind])
    phase = min(phase, _FULL_PHASE)
    lead = _worth(b, b.side, phase) - _worth(b, b.side ^ 1, phase)
    leader = b.side if lead > 0 else b.side ^ 1
    if not b.by_kind[PAWN] & b.by_side[leader] and abs(lead) < 420:
        lead //= 8  # with no pawns, a minor piece more does not win
    return lead + 12


@compiled
def _worth(b: ChessBoard, side: int, phase: int) -> int:
    own, pawns = b.by_side[side], b.by_kind[PAWN]
    king, their_king = king_of(b, side), king_of(b, side ^ 1)
    always = 35 if without_lowest_bit(own & b.by_kind[BISHOP]) else 0
    middle = 14 * count_bits(KING_ATTACKS[king] & _AHEAD[side, king] & own & pawns)
    end = menace = 0
    pieces = own
    while pieces:
        square, pieces = lowest_bit(pieces), without_lowest_bit(pieces)
        kind, own_view = b.squares[square] >> 1, square ^ 56 * side
        always += VALUES[kind]
        middle += _PLACEMENT[kind, own_view, 0]
        end += _PLACEMENT[kind, own_view, 1]
        on_file = pawns & _FILES[square & 7]
        if kind == PAWN:
            always -= 8 if without_lowest_bit(on_file & own) else 0
            if not _AHEAD[side, square] & pawns & ~own:
                middle += _PASSED_BY_RANK[own_view >> 3] // 2
                end += _PASSED_BY_RANK[own_view >> 3]
        elif kind != KING:
            reach = attacks_of(b.squares[square], square, occupied(b)) & ~own
            always += _PER_MOVE[kind] * (count_bits(reach) - _USUAL_MOVES[kind])
            menace += _MENACE[kind] * count_bits(reach & KING_ATTACKS[their_king])
            if kind == ROOK and not on_file & own:
                middle += 12 if on_file else 25
    if not without_lowest_bit(b.by_side[side ^ 1]):
        # To mate a bare king, walk towards it.
        end -= 8 * (abs((king & 7) - (their_king & 7)) + abs((king >> 3) - (their_king >> 3)))
    middle += min(menace * menace // 2, 400)
    return always + (middle * phase + end * (_FULL_PHASE - phase)) // _FULL_PHASE
