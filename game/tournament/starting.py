"""Which sections begin a round, and with which boards."""

from game.rules import Refusal
from game.tournament import by_hand, rounds, schedule
from game.tournament.event import Event, Round


def next_number(event: Event, section: int | None) -> int:
    """Where sections have gone apart, it is the round of those that are behind."""
    return min(len(event.part(each).rounds) for each in _going_on(event, section)) + 1


def due(event: Event, section: int | None, number: int) -> list[int]:
    return [each for each in _going_on(event, section) if len(event.part(each).rounds) < number]


def boards_of(part: Event, number: int, pairs: list[by_hand.Pair] | None) -> Round:
    from game.tournament import pairing  # noqa: PLC0415 (it loads NumPy, which only a helper needs)

    rounds.check_ready(part)
    if number > len(part.rounds) + 1:
        raise Refusal("not-latest-round")
    return pairing.next_round(part) if pairs is None else by_hand.round_of(part, pairs)


def _going_on(event: Event, section: int | None) -> list[int]:
    """If none has a round left, all of them: pairing one then says why it cannot be done."""
    if section is not None:
        return [section]
    parts = {each: event.part(each) for each in event.groups()}
    viable = [each for each, part in parts.items() if schedule.is_viable(part)]
    left = [
        each for each in viable if len(parts[each].rounds) < schedule.planned_rounds(parts[each])
    ]
    return left or viable or list(parts)
