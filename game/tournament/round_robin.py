"""Pairs a round robin.

While everyone comes, the best matching is the next round of the Berger table. After an absence or
a late entry it is the one that most helps those with the most games to make up.
"""

from itertools import combinations

from game.rules import Refusal
from game.tournament import schedule
from game.tournament.event import Board, Entrant, Event, Round
from game.tournament.matching import Matcher, Penalties


def pair(event: Event) -> Round:
    field, owed = schedule.field_of(event), schedule.games_owed(event)
    left, table = schedule.games_left(owed), schedule.berger_table(len(field))
    due = [tuple(sorted(board)) for board in table[len(event.rounds) % len(table)]]
    # Someone who has withdrawn keeps their seat, and forfeits each game as it comes.
    seats = [seat for seat, each in enumerate(field) if each.attendance != "absent"]

    def owing(one: int, other: int) -> int:
        return owed.get(frozenset((field[one].id, field[other].id)), 0)

    def penalties(one: int, other: int) -> Penalties:
        if one == other:
            return {(1,): 1, (2,): left[field[one].id]}
        return {(3,): event.meetings - owing(one, other), (4,): (one, other) not in due}

    options = [each for each in combinations(seats, 2) if owing(*each)]
    if not options:
        raise Refusal("only-absent-left")
    matcher = Matcher(seats, [*options, *((seat, seat) for seat in seats)])
    matcher.minimise(penalties)

    last_first = {frozenset((each.first, each.second)): each.first for each in event.boards()}
    boards = []
    for one, other in (board for boards in table for board in boards):
        if matcher.partners.get(one) == other:
            first, second = field[one], field[other]
            is_return = last_first.get(frozenset((first.id, second.id))) == first.id
            boards.append(board_of(second, first) if is_return else board_of(first, second))
    resting = (field[seat] for seat in seats if matcher.partners[seat] == seat)
    byes = (Board(each.id, None, "0-1") for each in resting if each.attendance == "present")
    return (*boards, *byes)


def board_of(first: Entrant, second: Entrant) -> Board:
    if first.attendance == "withdrawn":
        return Board(first.id, second.id, "-+")
    return Board(first.id, second.id, "+-" if second.attendance == "withdrawn" else None)
