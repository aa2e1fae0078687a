"""Which pieces a move chases: the ones it newly threatens to win."""

from functools import lru_cache

from game.grid import EMPTY, PIECES_OF, moved, piece_of, put, side_of
from game.xiangqi.moves import (
    ORIGINS,
    attackers,
    general_square,
    is_across_river,
    is_in_check,
    is_safe,
    kind_of,
    targets,
)

# Taking one of these is a gain for the attacker even if it is recaptured.
_WORTH_MORE_THAN = {"n": "r", "c": "r", "a": "rnc", "b": "rnc"}


# Cached because every ply of a repetition judges the same few moves again.
@lru_cache(maxsize=1024)
def chased_by(before: str, origin: int, target: int) -> frozenset[int]:
    """The points of the pieces that a quiet move chases. An attack it uncovers counts too."""
    side = side_of(before[origin])
    after = moved(before, origin, target)
    is_check = is_in_check(after, side.other)
    victims = set()
    for attacker, piece in enumerate(after):
        if piece not in PIECES_OF[side] or piece in "KkPp":
            continue
        stood_at = origin if attacker == target else attacker
        for victim in targets(after, attacker):
            if not _is_threat(after, attacker, victim) or _is_threat(before, stood_at, victim):
                continue
            is_new_attack = not _can_take(before, stood_at, victim)
            is_defender_pinned = not is_check and bool(_defenders(after, attacker, victim))
            if is_new_attack or is_defender_pinned:
                victims.add(victim)
    return frozenset(victims)


def is_chariot_pinned_by_horse(board: str, square: int) -> bool:
    """Whether a chariot stands on an enemy horse's leg, and so shields its own general."""
    if board[square] not in "Rr":
        return False
    side = side_of(board[square])
    horse = piece_of(side.other, "n")
    legs = ORIGINS[horse][general_square(board, side)]
    return any(board[origin] == horse and leg == square for origin, leg in legs.items())


def _is_threat(board: str, attacker: int, victim: int) -> bool:
    kind, prey = kind_of(board[attacker]), kind_of(board[victim])
    if prey in (EMPTY, "k") or not _can_take(board, attacker, victim):
        return False
    if prey == "p" and not is_across_river(side_of(board[victim]), victim):
        return False
    if prey == kind and _can_take(board, victim, attacker):
        return False  # an offer to exchange
    if prey in _WORTH_MORE_THAN.get(kind, ""):
        return True
    taken = moved(board, attacker, victim)
    return not any(is_safe(taken, guard, victim) for guard in _defenders(board, attacker, victim))


def _can_take(board: str, attacker: int, victim: int) -> bool:
    return victim in targets(board, attacker) and is_safe(board, attacker, victim)


def _defenders(board: str, attacker: int, victim: int) -> list[int]:
    """The pieces that could recapture by their movement, legally or not."""
    return list(attackers(put(board, attacker, EMPTY), victim, side_of(board[victim])))
