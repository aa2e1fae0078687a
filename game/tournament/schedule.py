"""The Berger tables, and how many rounds an event still needs."""

from collections import Counter
from itertools import combinations
from math import ceil

from game.tournament.event import Entrant, Event


def berger_table(players: int) -> list[list[tuple[int, int]]]:
    """Each round's boards, by seats from 0. In an odd field, seat `players` is the bye."""
    last = players - 1 + players % 2
    rounds = []
    for index in range(last):
        pivot = index * (last + 1) // 2 % last
        others = [
            ((pivot + step) % last, (pivot - step) % last) for step in range(1, last // 2 + 1)
        ]
        rounds.append([(last, pivot) if index % 2 else (pivot, last), *others])
    return rounds


def field_of(event: Event) -> list[Entrant]:
    """A round robin's players, by seat. Someone who left before playing has none."""
    paired = event.paired_ids()
    return [each for each in event.entrants if each.attendance != "withdrawn" or each.id in paired]


def games_owed(event: Event) -> dict[frozenset[int], int]:
    """How often each pair of a round robin has yet to meet."""
    met = Counter(frozenset((board.first, board.second)) for board in event.boards())
    pairs = (
        frozenset((one.id, other.id))
        for one, other in combinations(field_of(event), 2)
        if not one.attendance == other.attendance == "withdrawn"
    )
    return {pair: event.meetings - met[pair] for pair in pairs if met[pair] < event.meetings}


def games_left(owed: dict[frozenset[int], int]) -> Counter[int]:
    """By entrant."""
    return Counter(each for pair, count in owed.items() for each in count * tuple(pair))


def planned_rounds(event: Event) -> int:
    """In a round robin this is the least that will do: an absence or a late entry can add more."""
    if event.sections:
        return max(planned_rounds(event.part(each)) for each in event.groups())
    if event.system == "swiss":
        return event.swiss_rounds
    if not (left := games_left(games_owed(event))):
        return len(event.rounds)
    boards_a_round = len(left) // 2
    return len(event.rounds) + max(*left.values(), ceil(left.total() / 2 / boards_a_round))


def is_viable(part: Event) -> bool:
    """A section that has nobody to pair holds up no other."""
    return bool(part.rounds) or sum(each.attendance != "withdrawn" for each in part.entrants) > 1


def is_finished(event: Event) -> bool:
    if event.is_ended:
        return True
    if event.sections:
        parts = (event.part(each) for each in event.groups())
        return bool(event.rounds) and all(is_finished(each) for each in parts if is_viable(each))
    has_all_results = all(board.result for board in event.boards())
    return bool(event.rounds) and has_all_results and len(event.rounds) >= planned_rounds(event)
