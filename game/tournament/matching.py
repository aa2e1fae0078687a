"""Chooses the best way to pair some players, by criteria of which each outweighs all later ones.

The criteria become the digits of one integer weight for each possible pair, and rustworkx finds
the matching of greatest weight. It imports NumPy, so the server runs this in another process.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

# How much of each penalty a pair has. A penalty that sorts earlier is worse.
Penalties = Mapping[tuple[float, ...], int]

_WEIGHT_LIMIT = 1 << 120  # rustworkx adds weights up in 128 bits
_CRITERIA_LIMIT = 1 << 108  # leaves a digit for a request


class Request(NamedTuple):
    player: int
    rank: Callable[[int], int]  # of a partner: 0 is the best


class Matcher:
    """`options` are pairs, the smaller number first. (p, p) lets p stay unpaired."""

    def __init__(self, players: Iterable[int], options: Iterable[tuple[int, int]]) -> None:
        self._costs: dict[int, dict[int, int]] = {player: {} for player in players}
        for one, other in options:
            self._costs[one][other] = self._costs[other][one] = 0
        self._span = 1  # more than any matching can cost
        self._partners: dict[int, int] = {}

    @property
    def partners(self) -> dict[int, int]:
        """A best matching. An unpaired player is their own partner."""
        self._partners = self._partners or self._solve([])
        return self._partners

    def is_complete(self) -> bool:
        """Whether all are paired who must be."""
        return all(partner in self._costs[player] for player, partner in self.partners.items())

    def minimise(self, penalties_of: Callable[[int, int], Penalties]) -> None:
        """Add criteria below those so far. Any that the weights have no room for are left out."""
        options = [(one, other, penalties_of(one, other)) for one, other in self._options()]
        units, scale = {}, 1
        for penalty, most in reversed(self._that_fit(_most_of_each(options))):
            units[penalty], scale = scale, scale * (most + 1)
        for one, other, penalties in options:
            cost = self._costs[one][other] * scale
            for penalty, amount in penalties.items():
                cost += units.get(penalty, 0) * amount
            self._costs[one][other] = self._costs[other][one] = cost
        self._span *= scale
        self._partners = {}

    def grant(self, requests: list[Request]) -> None:
        """Give each player in turn the best rank of partner that some best matching still has."""
        settled = 0
        for index, (player, rank) in enumerate(requests):
            if index >= settled and rank(self.partners[player]) > min(
                map(rank, self._costs[player])
            ):
                digits = self._digits(requests[index:])
                self._partners, settled = self._solve(digits), index + len(digits)
            self.hold(player, rank)

    def hold(self, player: int, kind: Callable[[int], object]) -> None:
        """From now on, a player has only partners of the same kind as the present one."""
        partner = self.partners[player]
        self._keep(player, lambda other: kind(other) == kind(partner))
        if len(self._costs[player]) == 1:
            self._keep(partner, lambda other: other == player)

    def _keep(self, player: int, is_kept: Callable[[int], bool]) -> None:
        for other in [each for each in self._costs[player] if not is_kept(each)]:
            del self._costs[player][other]
            self._costs[other].pop(player, None)

    def _options(self) -> Iterable[tuple[int, int]]:
        return ((one, other) for one, row in self._costs.items() for other in row if one <= other)

    def _that_fit(self, most: Penalties) -> list[tuple[tuple[float, ...], int]]:
        kept, span = [], self._span
        for penalty in sorted(most):
            if (span := span * (most[penalty] + 1)) > _CRITERIA_LIMIT:
                break
            kept.append((penalty, most[penalty]))
        return kept

    def _digits(self, requests: list[Request]) -> list[tuple[int, dict[int, int]]]:
        """As many requests as one matching can weigh, with each one's ranks counted from 0."""
        digits, span = [], self._span
        for player, rank in requests:
            ranks = {other: rank(other) for other in self._costs[player]}
            places = {value: place for place, value in enumerate(sorted(set(ranks.values())))}
            if (span := span * len(places)) > _WEIGHT_LIMIT:
                break
            digits.append((player, {other: places[value] for other, value in ranks.items()}))
        return digits

    def _solve(self, digits: list[tuple[int, dict[int, int]]]) -> dict[int, int]:
        extra: defaultdict[tuple[int, int], int] = defaultdict(int)
        scale = 1
        for player, ranks in reversed(digits):
            for other, rank in ranks.items():
                extra[min(player, other), max(player, other)] += rank * scale
            scale *= max(ranks.values()) + 1
        # A pair weighs what it saves over leaving both unpaired.
        alone = {
            player: row.get(player, self._span) * scale + extra[player, player]
            for player, row in self._costs.items()
        }
        # Only helpers need it. The server then starts even where it cannot load, as under Wine 8.
        import rustworkx  # noqa: PLC0415

        graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
        graph.extend_from_weighted_edge_list(
            (one, other, alone[one] + alone[other] - cost * scale - extra.get((one, other), 0))
            for one, row in self._costs.items()
            for other, cost in row.items()
            if one < other
        )
        partners = {player: player for player in self._costs}
        for one, other in rustworkx.max_weight_matching(graph, weight_fn=int):
            partners[one], partners[other] = other, one
        return partners


def _most_of_each(options: list[tuple[int, int, Penalties]]) -> Penalties:
    """A bound on each penalty in a whole matching, from the worst that each player can bring."""
    worst: defaultdict[tuple[float, ...], tuple[dict[int, int], dict[int, int]]]
    worst = defaultdict(lambda: ({}, {}))
    for one, other, penalties in options:
        for penalty, amount in penalties.items():
            higher, lower = worst[penalty]
            if amount > higher.get(one, 0):
                higher[one] = amount
            if amount > lower.get(other, 0):
                lower[other] = amount
    return {penalty: min(sum(end.values()) for end in ends) for penalty, ends in worst.items()}
