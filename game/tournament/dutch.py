"""Swiss pairing by the Dutch system: FIDE's C.04.3 as it stood until January 2026.

The rules go through every candidate pairing of a bracket in a fixed order, and take the first of
the best. Here a matching finds how good the best is, and wishes then pick the first.
Players are known by their place in the ranking, from 0.
"""

from collections.abc import Callable
from functools import partial
from itertools import combinations, groupby

from game.rules import Refusal, Side
from game.tournament import criteria
from game.tournament.contenders import Contender, can_meet, contenders, side_of_higher
from game.tournament.event import Board, Event, Round
from game.tournament.matching import Faults, Matcher, Wish

_UNPAIRED: Faults = {(4,): 1}  # outweighs every quality criterion


def pair(event: Event) -> Round:
    players = contenders(event)
    partners = _Field(players).pair()
    pairs = [(players[one], players[other]) for one, other in partners.items() if one < other]
    pairs.sort(key=lambda each: (-each[0].score, -each[1].score, each[0].seed))
    boards = (
        Board(higher.id, lower.id)
        if side_of_higher(higher, lower) is Side.FIRST
        else Board(lower.id, higher.id)
        for higher, lower in pairs
    )
    byes = (Board(each.id, None, "1-0") for at, each in enumerate(players) if at not in partners)
    return (*boards, *byes)


class _Field:
    def __init__(self, players: list[Contender]) -> None:
        self._players = players
        self._opponents = [
            {at for at in range(place + 1, len(players)) if can_meet(one, players[at])}
            for place, one in enumerate(players)
        ]

    def pair(self) -> dict[int, int]:
        """Each paired player's partner."""
        everyone = list(range(len(self._players)))
        if not self._can_be_completed(everyone):
            raise Refusal("no-legal-pairing")
        groups = [list(group) for _, group in groupby(everyone, lambda at: self._players[at].score)]
        partners: dict[int, int] = {}
        floaters: list[int] = []
        while groups:
            residents, *groups = groups
            bracket, rest = floaters + residents, [at for group in groups for at in group]
            below = groups[0] if groups else []
            found = self._pair_bracket(floaters, residents, below, must_complete=not groups)
            if groups and not self._can_be_completed([*(set(bracket) - set(found)), *rest]):
                # Its floaters must let the rest be paired, who become one last bracket (A.9).
                found = self._pair_bracket(floaters, residents, rest, must_complete=True)
                groups = [rest]
            partners |= found
            floaters = [at for at in bracket if at not in found]
        return partners

    def _matcher(self, places: list[int], *, must_complete: bool) -> Matcher:
        pairs = (each for each in combinations(places, 2) if each[1] in self._opponents[each[0]])
        alone = ((at, at) for at in places if self._players[at].may_have_bye or not must_complete)
        return Matcher(places, (*pairs, *alone))

    def _can_be_completed(self, places: list[int]) -> bool:
        if all(self._has_many_opponents(at, places) for at in places):
            return len(places) % 2 == 0 or any(self._players[at].may_have_bye for at in places)
        matcher = self._matcher(sorted(places), must_complete=True)
        matcher.minimise(lambda one, other: _UNPAIRED if one == other else {})
        unpaired = sum(one == other for one, other in matcher.partners.items())
        return unpaired <= 1 and matcher.is_complete()

    def _has_many_opponents(self, place: int, places: list[int]) -> bool:
        """If each can meet half the others, a cycle runs through them all (Dirac's theorem)."""
        count = sum(max(at, place) in self._opponents[min(at, place)] for at in places)
        return 2 * count >= len(places)

    def _pair_bracket(
        self, floaters: list[int], residents: list[int], below: list[int], *, must_complete: bool
    ) -> dict[int, int]:
        players, last = self._players, residents[-1]
        bracket = floaters + residents
        leaving = {at: criteria.of_floater(players[at], players[last].score) for at in bracket}

        def faults(one: int, other: int) -> Faults:
            if one < other <= last:
                return criteria.of_pair(players[one], players[other])
            if one < other:
                return leaving.get(one, {})
            stranded = criteria.of_stranded(players[one], is_floater=one <= last)
            return {**leaving.get(one, {}), **(_UNPAIRED if must_complete else stranded)}

        matcher = self._matcher(bracket + below, must_complete=must_complete)
        matcher.minimise(faults)
        _take_first_candidate(matcher, floaters, residents)
        partners = matcher.partners
        return {at: partners[at] for at in bracket if at != partners[at] <= last}


def _take_first_candidate(matcher: Matcher, floaters: list[int], residents: list[int]) -> None:
    """Section D. Those who came down are paired first, and then the upper half with the lower."""
    last = residents[-1]

    def leads(player: int, partner: int) -> bool:
        return player < partner <= last

    def follows(player: int, partner: int) -> bool:
        return not leads(player, partner)

    def wishes(players: list[int], rank: Callable[[int, int], int]) -> list[Wish]:
        return [Wish(at, partial(rank, at)) for at in players]

    def first_partners(players: list[int]) -> list[Wish]:
        return [Wish(at, int) for at in players if leads(at, matcher.partners[at])]

    matcher.grant(wishes(floaters, follows))
    matcher.grant(first_partners(floaters))

    remainder = [at for at in residents if matcher.partners[at] not in floaters]
    pairs = sum(leads(at, matcher.partners[at]) for at in remainder)
    order = {at: index for index, at in enumerate(remainder)}

    def exchange_faults(one: int, other: int) -> Faults:
        """As few as possible change halves, and they are as near the middle as possible."""
        if one in order and leads(one, other):
            return {(1,): order[one] >= pairs, (2,): order[one]}
        return {}

    matcher.minimise(exchange_faults)
    upper, lower = remainder[:pairs], remainder[pairs:]
    if any(follows(at, matcher.partners[at]) for at in upper):
        matcher.grant(wishes(upper[::-1], leads) + wishes(lower, follows))
    for at in remainder:
        matcher.hold(at, partial(leads, at))
    matcher.grant(first_partners(remainder))
