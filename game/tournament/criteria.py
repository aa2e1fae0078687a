"""The Dutch system's quality criteria, as penalties. A key begins with FIDE's number for it."""

from game.tournament.contenders import Contender, Need, side_of_higher

_DOWN, _UP = 1, -1

_Penalties = dict[tuple[float, ...], int]


def of_pair(higher: Contender, lower: Contender) -> _Penalties:
    penalties: _Penalties = {}
    if gap := higher.score - lower.score:
        for rounds_ago, earlier in enumerate(lower.floats):
            if earlier == _UP:
                penalties[15 + 2 * rounds_ago,] = penalties[19 + 2 * rounds_ago, -gap] = 1
    if higher.wants and higher.wants is lower.wants:
        penalties[12,] = 1
        if min(higher.need, lower.need) >= Need.STRONG:
            penalties[13,] = 1
        if min(higher.need, lower.need) == Need.ABSOLUTE:  # only top scorers meet so
            denied = lower if side_of_higher(higher, lower) is higher.wants else higher
            penalties[10,], penalties[11,] = denied.imbalance > 1, denied.is_on_a_run
    return penalties


def of_floater(player: Contender, lowest_score: float) -> _Penalties:
    """For someone whom the bracket leaves unpaired."""
    gap = player.score - lowest_score
    penalties: _Penalties = {(6,): 1, (7, -gap): 1} if gap else {(6,): 1}
    for rounds_ago, earlier in enumerate(player.floats):
        if earlier == _DOWN:
            penalties[(18 + 2 * rounds_ago, -gap) if gap else (14 + 2 * rounds_ago,)] = 1
    return penalties


def of_stranded(player: Contender, *, is_floater: bool) -> _Penalties:
    """For someone whom the next bracket could not pair either."""
    return {(8, 1): 1, (8, 2, -player.score): is_floater}


def of_bye(player: Contender) -> _Penalties:
    return {(9,): player.unplayed}
