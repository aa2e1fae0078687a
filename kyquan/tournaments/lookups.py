"""What is asked for one piece at a time, since it is large, private or only a proposal."""

from typing import Literal

from game.rules import Refusal
from game.tournament import by_hand, starting
from game.tournament.event import Event, Sex
from game.tournament.standings import standings, tiebreaks_of
from kyquan.web.wire import Wire


class TermView(Wire):
    round: int
    opponent: int | None
    value: float
    factor: float | None
    note: Literal["", "unplayed", "adjusted"]
    cut: bool


class Sum(Wire):
    total: float | None
    terms: list[TermView]


class Sums(Wire):
    tiebreaks: dict[str, Sum]


class DetailsView(Wire):
    id: int
    birth_year: int | None
    sex: Sex | None
    club: str
    rating: int | None


class AllDetails(Wire):
    entrants: list[DetailsView]


class BreachView(Wire):
    board: int
    rule: by_hand.Rule
    entrant: int


class Preview(Wire):
    round: int
    pairs: list[list[int | None]]
    warnings: list[BreachView]


def sums(event: Event, entrant_id: int) -> Sums:
    entrant = event.entrant(entrant_id)
    row = next(each for each in standings(event) if each.entrant is entrant)
    return Sums(
        {
            code: Sum(row.value(code), [TermView(*each) for each in row.terms(code) or ()])
            for code in tiebreaks_of(event)
        }
    )


def details(event: Event) -> AllDetails:
    known = {each.id: each.details for each in event.entrants}
    return AllDetails(
        [
            DetailsView(key, own.birth_year, own.sex, own.club, own.rating)
            for key, own in known.items()
        ]
    )


def preview(part: Event, pairs: list[by_hand.Pair] | None) -> Preview:
    """The next round as it would be paired, or as it has been changed. Nothing is stored."""
    number = len(part.rounds) + 1
    try:
        boards = starting.boards_of(part, number, pairs)
    except Refusal as refusal:
        if refusal.code != "no-legal-pairing":
            raise
        boards = by_hand.round_of(part, by_hand.in_order(part))
    warnings = [BreachView(*each) for each in by_hand.breaches(part, boards)]
    return Preview(number, [[each.first, each.second] for each in boards], warnings)
