"""The transposition table. A slot is a key and one word of packed findings; slots come in pairs.

The key is stored mixed with the findings, so a slot that two threads wrote at once fits no key.
"""

from game.engine.board import NO_MOVE
from game.engine.native import compiled, prefetch
from game.engine.state import DECISIVE, State, table_at

UPPER, LOWER, EXACT = 1, 2, 3
PAIR_BYTES = 32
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
def _pair(s: State, key: int) -> int:
    return ((key & 0xFFFFFFFF) * s.pairs >> 32) * 4


@compiled
def expect(s: State, key: int) -> None:
    prefetch(table_at(s.table).words, _pair(s, key))


@compiled
def _found_in(s: State, at: int, key: int) -> int:
    t = table_at(s.table)
    found = t.words[at + 1]
    return found if t.words[at] ^ found == key else 0


@compiled
def probe(s: State, key: int) -> int:
    """The findings for a position, or 0."""
    at = _pair(s, key)
    return _found_in(s, at, key) or _found_in(s, at + 2, key)


@compiled
def _worth(s: State, found: int) -> int:
    return stored_depth(found) - 4 * ((s.age - _stored_age(found)) & _AGES)


@compiled
def store(
    s: State, key: int, move: int, bound: int, depth: int, evaluation: int, score: int, height: int
) -> None:
    t, at = table_at(s.table), _pair(s, key)
    if not _found_in(s, at, key) and (
        _found_in(s, at + 2, key) or _worth(s, t.words[at + 3]) < _worth(s, t.words[at + 1])
    ):
        at += 2
    earlier = _found_in(s, at, key)
    if earlier:
        if bound != EXACT and _worth(s, earlier) > depth + 3:
            return
        if move == NO_MOVE:
            move = stored_move(earlier)
    found = (
        move
        | bound << 17
        | depth << 19
        | (s.age & _AGES) << 26
        | (evaluation + 0x8000) << 32
        | _further(score, -height) << 48
    )
    t.words[at] = key ^ found
    t.words[at + 1] = found
