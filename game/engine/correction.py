"""Corrects the evaluation by how wrong it has lately been in positions with the same pattern.

A position has four patterns: its pawns, each side's other pieces, and the move that led to it. The
first three are small hashes, side by side in one word.
"""

from game.engine.board import PIECE_KEYS, SQUARES, Board
from game.engine.kernel import kernel
from game.engine.native import compiled, table
from game.engine.state import NO_SCORE, PATTERNS, PLACINGS, State

_LIMIT = 8192


def _key(piece: int, square: int) -> int:
    sort = 0 if piece >> 1 == 1 else 1 + piece % 2
    return int(PIECE_KEYS[piece, square]) % PATTERNS << 16 * sort if piece > 1 else 0


_KEYS = table([_key(*divmod(placing, SQUARES)) for placing in range(PLACINGS)])


@compiled
def begin_at_root(b: Board, s: State) -> None:
    s.patterns[0] = 0
    for square in range(SQUARES):
        s.patterns[0] ^= _KEYS[kernel.placing_on(b, square)]


@compiled
def follow(s: State, height: int) -> None:
    s.patterns[height] = s.patterns[height - 1]
    for index in range(4):
        s.patterns[height] ^= _KEYS[s.changes[height, index]]


@compiled
def _pattern(s: State, height: int, sort: int) -> int:
    return (s.patterns[height] | s.placings[height] << 48) >> 16 * sort & (PATTERNS - 1)


@compiled
def corrected(b: Board, s: State, evaluation: int, height: int) -> int:
    if evaluation == NO_SCORE or not s.is_selective:
        return evaluation
    total = 0
    for sort in range(4):
        total += s.corrections[b.side, sort, _pattern(s, height, sort)]
    # A lead that has made no progress for long is worth less.
    return evaluation * (240 - min(b.quiet_plies[b.ply], 100)) // 240 + total // 200


@compiled
def learn(b: Board, s: State, error: int, depth: int, height: int) -> None:
    bonus = min(max(error * depth * 2, -_LIMIT // 4), _LIMIT // 4)
    for sort in range(4):
        at = _pattern(s, height, sort)
        old = s.corrections[b.side, sort, at]
        s.corrections[b.side, sort, at] = old + bonus - old * abs(bonus) // _LIMIT
