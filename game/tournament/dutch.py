"""Swiss pairing by the Dutch system: FIDE's C.04.3 as of February 2026.

The rules go through every candidate pairing of a bracket in a fixed order, and take the first of
the best. Here a matching finds how good the best is, and requests then pick the first.
Players are known by their place in the ranking, from 0.
"""

from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import combinations, groupby

from game.rules import Refusal, Side
from game.tournament import criteria
from game.tournament.contenders import Contender, can_meet, contenders, side_of_higher
from game.tournament.event import Board, Event, Round
from game.tournament.matching import Matcher, Penalties, Request

_UNPAIRED: Penalties = {(4,): 1}  # outweighs every quality criterion


def pair(event: Event) -> Round:
    players, partners = _with_teams_apart(event)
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


def _with_teams_apart(event: Event) -> tuple[list[Contender], dict[int, int]]:
    """Where not all team-mates can be kept apart, the largest teams give way first."""
    is_early = len(event.rounds) < event.apart_rounds
    sizes = Counter(each.details.team for each in event.entrants if event.plays_next(each))
    teams = [team for team, size in sizes.most_common() if is_early and team and size > 1]
    given_way = 0
    while True:
        field = _Field(players := contenders(event, set(teams[given_way:])))
        if field.find_bye():
            return players, field.pair()
        if given_way >= len(teams):
            raise Refusal("no-legal-pairing")
        given_way = 2 * given_way or 1


class _Field:
    def __init__(self, players: list[Contender]) -> None:
        self._players = players
        self._opponents = [
            {at for at in range(place + 1, len(players)) if can_meet(one, players[at])}
            for place, one in enumerate(players)
        ]
        self._for_bye: set[int] = set()

    def find_bye(self) -> bool:
        """C5: the bye goes to the lowest score that lets the rest be paired. False if none does."""
        everyone = list(range(len(self._players)))
        if len(everyone) % 2 == 0:
            return self._can_be_completed(everyone)
        for group in reversed(self._score_groups()):
            self._for_bye = {at for at in group if self._players[at].may_have_bye}
            if self._for_bye and self._can_be_completed(everyone):
                return True
        return False

    def pair(self) -> dict[int, int]:
        """Each paired player's partner."""
        groups = self._score_groups()
        partners: dict[int, int] = {}
        floaters: list[int] = []
        while groups:
            residents, *groups = groups
            bracket = floaters + residents
            found = self._pair_bracket(floaters, residents, groups)
            partners |= {at: found[at] for at in bracket if at != found[at] <= residents[-1]}
            floaters = [at for at in bracket if at not in partners]
        return partners

    def _score_groups(self) -> list[list[int]]:
        everyone = range(len(self._players))
        return [list(group) for _, group in groupby(everyone, lambda at: self._players[at].score)]

    def _matcher(self, places: list[int], *, must_complete: bool) -> Matcher:
        pairs = (each for each in combinations(places, 2) if each[1] in self._opponents[each[0]])
        alone = ((at, at) for at in places if at in self._for_bye or not must_complete)
        return Matcher(places, (*pairs, *alone))

    def _can_be_completed(self, places: list[int]) -> bool:
        if all(self._has_many_opponents(at, places) for at in places):
            return len(places) % 2 == 0 or not self._for_bye.isdisjoint(places)
        matcher = self._matcher(sorted(places), must_complete=True)
        matcher.minimise(lambda one, other: _UNPAIRED if one == other else {})
        unpaired = sum(one == other for one, other in matcher.partners.items())
        return unpaired <= 1 and matcher.is_complete()

    def _has_many_opponents(self, place: int, places: list[int]) -> bool:
        """If each can meet half the others, a cycle runs through them all (Dirac's theorem)."""
        count = sum(max(at, place) in self._opponents[min(at, place)] for at in places)
        return 2 * count >= len(places)

    def _pair_bracket(
        self, floaters: list[int], residents: list[int], lower: list[list[int]]
    ) -> dict[int, int]:
        """Looks no further down than it must, since a matching of the whole field is slow."""
        bracket, rest = floaters + residents, [at for group in lower for at in group]
        solve = partial(self._solve, floaters, residents)
        has_bye = bool(self._for_bye) and self._for_bye.isdisjoint(rest)
        if not rest or (
            has_bye
            and len(bracket) % 2
            and self._can_be_completed(bracket)
            and self._can_be_completed(rest)
        ):
            return solve([], [], must_complete=True)
        below, beyond = lower[0], rest[len(lower[0]) :]
        found = solve(below, [], must_complete=False)
        if self._can_be_completed([at for at in bracket + below if found[at] == at] + beyond):
            return found
        return solve(below, beyond, must_complete=True)

    def _solve(
        self,
        floaters: list[int],
        residents: list[int],
        below: list[int],
        beyond: list[int],
        *,
        must_complete: bool,
    ) -> dict[int, int]:
        players, last = self._players, residents[-1]
        bracket, last_below = floaters + residents, (below or residents)[-1]
        leaving = {at: criteria.of_floater(players[at], players[last].score) for at in bracket}

        def penalties(one: int, other: int) -> Penalties:
            if one < other <= last:
                return criteria.of_pair(players[one], players[other])
            found = dict(leaving.get(one, {}))
            if one == other and must_complete:
                found |= _UNPAIRED
            if not below:
                found |= criteria.of_bye(players[one])
            elif one <= last_below and not one < other <= last_below:
                found |= criteria.of_stranded(players[one], is_floater=one <= last)
            return found

        matcher = self._matcher(bracket + below + beyond, must_complete=must_complete)
        matcher.minimise(penalties)
        _take_first_candidate(matcher, floaters, residents)
        return matcher.partners


def _take_first_candidate(matcher: Matcher, floaters: list[int], residents: list[int]) -> None:
    """Those who came down are paired first, and then the upper half with the lower."""
    last = residents[-1]

    def leads(player: int, partner: int) -> bool:
        return player < partner <= last

    def follows(player: int, partner: int) -> bool:
        return not leads(player, partner)

    def requests(players: list[int], rank: Callable[[int, int], int]) -> list[Request]:
        return [Request(at, partial(rank, at)) for at in players]

    def first_partners(players: list[int]) -> list[Request]:
        return [Request(at, int) for at in players if leads(at, matcher.partners[at])]

    matcher.grant(requests(floaters, follows))
    matcher.grant(first_partners(floaters))

    remainder = [at for at in residents if matcher.partners[at] not in floaters]
    pairs = sum(leads(at, matcher.partners[at]) for at in remainder)
    order = {at: index for index, at in enumerate(remainder)}

    def exchange_penalties(one: int, other: int) -> Penalties:
        """As few as possible change halves, and they are as near the middle as possible."""
        if one in order and leads(one, other):
            return {(1,): order[one] >= pairs, (2,): order[one]}
        return {}

    matcher.minimise(exchange_penalties)
    upper, lower = remainder[:pairs], remainder[pairs:]
    if any(follows(at, matcher.partners[at]) for at in upper):
        matcher.grant(requests(upper[::-1], leads) + requests(lower, follows))
    for at in remainder:
        matcher.hold(at, partial(leads, at))
    matcher.grant(first_partners(remainder))
