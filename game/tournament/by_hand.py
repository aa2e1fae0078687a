"""A round that the organiser has paired, and the rules that it breaks."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Literal, NamedTuple

from game.rules import Refusal, Side
from game.tournament.event import Board, Event, Round, Turn
from game.tournament.round_robin import board_of

Pair = tuple[int, int | None]
Rule = Literal["met-before", "second-bye", "colour-run", "colour-surplus", "team-mates"]


class Breach(NamedTuple):
    board: int
    rule: Rule
    entrant: int


def round_of(event: Event, pairs: Sequence[Pair]) -> Round:
    """Everyone who is present needs one seat. A round robin may also seat those who have left."""
    is_swiss = event.system == "swiss"
    seats = Counter(event.entrant(each).id for pair in pairs for each in pair if each is not None)
    for each in event.entrants:
        may_forfeit = not is_swiss and each.attendance == "withdrawn"
        if seats[each.id] not in ((0, 1) if may_forfeit else (event.plays_next(each),)):
            raise Refusal("bad-seating", name=each.name)
    byes = [Board(first, None, "1-0" if is_swiss else "0-1") for first, other in pairs if not other]
    if is_swiss and len(byes) > 1:
        raise Refusal("too-many-byes")
    games = (board_of(event.entrant(one), event.entrant(other)) for one, other in pairs if other)
    return (*games, *byes)


def in_order(event: Event) -> list[Pair]:
    """Something to start from where no legal pairing exists."""
    ids = [each.id for each in event.seeded() if event.plays_next(each)]
    return list(zip_longest(ids[::2], ids[1::2]))


def breaches(event: Event, boards: Round) -> Iterator[Breach]:
    turns = {key: list(filter(None, own)) for key, own in event.turns().items()}
    is_swiss = event.system == "swiss"
    for number, board in enumerate(boards, 1):
        own = turns[board.first]
        if board.second is None:
            if is_swiss and any(turn.points == 1 and not turn.is_played for turn in own):
                yield Breach(number, "second-bye", board.first)
            continue
        met = sum(each.opponent == board.second for each in own if each.is_played or not is_swiss)
        if met >= event.meetings:
            yield Breach(number, "met-before", board.first)
        if not is_swiss:
            continue
        one, other = (event.entrant(each).details.team for each in (board.first, board.second))
        if len(event.rounds) < event.apart_rounds and one and one == other:
            yield Breach(number, "team-mates", board.first)
        for entrant, side in zip((board.first, board.second), Side, strict=True):
            if rule := _colour_rule(turns[entrant], side):
                yield Breach(number, rule, entrant)


def _colour_rule(turns: list[Turn], side: Side) -> Rule | None:
    sides = [turn.side for turn in turns if turn.is_played]
    if sides[-2:] == [side, side]:
        return "colour-run"
    return "colour-surplus" if sides.count(side) - sides.count(side.other) >= 2 else None
