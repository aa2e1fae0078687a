"""The Dutch system's quality criteria, as faults. Each key begins with its number in section C."""

from game.tournament.contenders import Contender, Need
from game.tournament.matching import Faults

_DOWN, _UP = 1, -1


def of_pair(higher: Contender, lower: Contender) -> Faults:
    faults: dict[tuple[float, ...], int] = {}
    if gap := higher.score - lower.score:
        faults[6, -gap] = 1
        faults |= _repeated_floats(higher, _DOWN, gap) | _repeated_floats(lower, _UP, gap)
    if higher.wants and higher.wants is lower.wants:
        faults[10,] = 1
        if min(higher.need, lower.need) >= Need.STRONG:
            faults[11,] = 1
        if min(higher.imbalance, lower.imbalance) > 1:
            faults[8,] = 1
        if higher.is_on_a_run and lower.is_on_a_run:
            faults[9,] = 1
    return faults


def of_floater(player: Contender, lowest_score: float) -> Faults:
    """For someone whom the bracket leaves unpaired."""
    gap = player.score - lowest_score + 1
    return {(5,): 1, (6, -gap): 1} | _repeated_floats(player, _DOWN, gap)


def of_stranded(player: Contender, *, is_floater: bool) -> Faults:
    """For someone whom the next bracket could not pair either."""
    return {(7, 1): 1, (7, 2, -player.score): is_floater}


def _repeated_floats(player: Contender, way: int, gap: float) -> dict[tuple[float, ...], int]:
    """C.12 to C.15 count them, and C.16 to C.19 weigh them."""
    faults: dict[tuple[float, ...], int] = {}
    for rounds_ago, earlier in enumerate(player.floats):
        if earlier == way:
            number = 12 + 2 * rounds_ago + (way == _UP)
            faults[number,] = faults[number + 4, -gap] = 1
    return faults
