"""Who plays whom in a lesson. It is pure, and needs NumPy, so it runs in a helper."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations_with_replacement
from random import Random

Game = tuple[int | None, int | None]  # by side; None is the computer

POINTS_A_LEVEL = 200
_POINTS_A_GAME = 60  # the most that one result moves a strength
_SCORES = {"1-0": 1.0, "1/2-1/2": 0.5, "0-1": 0.0}


def strengths(
    levels: Mapping[int, int], results: Sequence[tuple[int, int, str]]
) -> dict[int, float]:
    """The teacher's level for each pupil, moved as by Elo with their results, oldest first."""
    found = {pupil: float(POINTS_A_LEVEL * level) for pupil, level in levels.items()}
    for first, second, result in results:
        if first != second and first in found and second in found and result in _SCORES:
            expected = 1 / (1 + 10 ** ((found[second] - found[first]) / 400))
            found[first] += (change := _POINTS_A_GAME * (_SCORES[result] - expected))
            found[second] -= change
    return found


def pair(
    strength: Mapping[int, float], earlier: Sequence[Game], chance: Random, *, is_by_level: bool
) -> list[Game]:
    """Everyone in `strength` gets a game. `earlier` has the class's games, oldest first.

    Above all, nobody meets last time's opponent. Then the computer goes to one who has had it
    least. Then come the smallest gaps in strength, if asked for, the fewest earlier meetings,
    and chance.
    """
    from game.tournament.matching import Matcher  # noqa: PLC0415

    last, met, firsts = dict[int, int](), Counter[frozenset[int]](), Counter[int | None]()
    for first, second in earlier:
        if people := [each for each in (first, second) if each]:
            last |= {people[0]: people[-1], people[-1]: people[0]}  # alone, with the computer
            met[frozenset(people)] += 1
        firsts[first] += 1
        firsts[second] -= 1

    def penalties(one: int, other: int) -> dict[tuple[float, ...], int]:
        meetings, gap = met[frozenset((one, other))], abs(strength[one] - strength[other])
        return {
            (0,): int(one == other),
            (1,): (last.get(one) == other) + (last.get(other) == one),
            (2,): meetings * (one == other),
            (3,): round(gap / 20) ** 2 * is_by_level,
            (4,): meetings,
            (5,): chance.randrange(1000),
        }

    matcher = Matcher(strength, combinations_with_replacement(sorted(strength), 2))
    matcher.minimise(penalties)
    games: list[Game] = []
    for one, other in matcher.partners.items():
        if one == other:
            games.append((one, None) if firsts[one] <= 0 else (None, one))
        elif one < other:
            first, second = sorted((one, other), key=lambda each: (firsts[each], chance.random()))
            games.append((first, second))
    return games
