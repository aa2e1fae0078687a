"""The transposition table. A slot is a key and one word of packed findings; slots come in pairs."""

from game.engine.board import NO_MOVE
from game.engine.native import compiled, prefetch
from game.engine.state import DECISIVE, TABLE_SLOTS, State

UPPER, LOWER, EXACT = 1, 2, 3
_AGES = 63


@compiled
def stored_move(found: int) -> int:
    return found & 0x1FFFF


@compiled
def stored_bound(found: int) -> int:
    return found >> 17 & 3


@compiled
def stored_depth(found: int) -> int:
    return found >> 19 & 127


@compiled
def _stored_age(found: int) -> int:
    return found >> 26 & _AGES


@compiled
def stored_evaluation(found: int) -> int:
    return (found >> 32 & 0xFFFF) - 0x8000


@compiled
def stored_score(found: int, height: int) -> int:
    return _further(found >> 48, height)


@compiled
def _further(score: int, plies: int) -> int:
    """The table counts a mate from its own position, and the search from the root."""
    if abs(score) < DECISIVE:
        return score
    return score - plies if score > 0 else score + plies


@compiled
def settles(found: int, score: int, beta: int) -> bool:
    """Whether a stored score is known to lie on its side of `beta`."""
    return stored_bound(found) & (LOWER if score >= beta else UPPER) != 0


@compiled
def _pair(key: int) -> int:
    return (key & (TABLE_SLOTS // 2 - 1)) * 4


@compiled
def expect(s: State, key: int) -> None:
    prefetch(s.table, _pair(key))


@compiled
def probe(s: State, key: int) -> int:
    """The findings for a position, or 0."""
    at = _pair(key)
    if s.table[at] == key:
        return s.table[at + 1]
    return s.table[at + 3] if s.table[at + 2] == key else 0


@compiled
def _worth(s: State, found: int) -> int:
    return stored_depth(found) - 4 * ((s.age - _stored_age(found)) & _AGES)


@compiled
def store(
    s: State, key: int, move: int, bound: int, depth: int, evaluation: int, score: int, height: int
) -> None:
    at = _pair(key)
    if s.table[at] != key and (
        s.table[at + 2] == key or _worth(s, s.table[at + 3]) < _worth(s, s.table[at + 1])
    ):
        at += 2
    if s.table[at] == key:
        if bound != EXACT and _worth(s, s.table[at + 1]) > depth + 3:
            return
        if move == NO_MOVE:
            move = stored_move(s.table[at + 1])
    s.table[at] = key
    s.table[at + 1] = (
        move
        | bound << 17
        | depth << 19
        | (s.age & _AGES) << 26
        | (evaluation + 0x8000) << 32
        | _further(score, -height) << 48
    )
