"""Who is ahead. Nothing here is stored, so a corrected result corrects it all."""

from dataclasses import dataclass, replace
from itertools import groupby

from game.tournament.event import Entrant, Event, Turn, points_of


@dataclass(frozen=True, slots=True)
class Standing:
    entrant: Entrant
    turns: list[Turn | None]
    points: float
    buchholz: float | None  # None in a round robin, where all have the same opponents
    sonneborn_berger: float
    wins: int
    direct: float | None = None  # None unless it is needed, and all who are level have met
    rank: int = 1  # shared by those whom nothing separates


def standings(event: Event) -> list[Standing]:
    """Best first."""
    turns = event.turns()
    points = {entrant: points_of(own) for entrant, own in turns.items()}
    rows = [_standing(each, turns[each.id], points, event) for each in event.entrants]
    rows.sort(key=_before_direct, reverse=True)
    rows = [row for _, level in groupby(rows, _before_direct) for row in _with_direct(list(level))]
    rows.sort(key=_merit, reverse=True)
    ranked: list[Standing] = []
    for _, level in groupby(rows, _merit):
        rank = len(ranked) + 1
        ranked += [replace(row, rank=rank) for row in level]
    return ranked


def _before_direct(row: Standing) -> tuple[float, ...]:
    return row.points, row.buchholz or 0, row.sonneborn_berger


def _merit(row: Standing) -> tuple[float, ...]:
    return *_before_direct(row), row.direct or 0, row.wins


def _standing(
    entrant: Entrant, turns: list[Turn | None], points: dict[int, float], event: Event
) -> Standing:
    own, is_swiss = points[entrant.id], event.system == "swiss"
    games = []  # the points that each brought, and the opponent's total
    for turn in turns:
        if turn and turn.points is None:
            continue
        scored = turn.points or 0 if turn else 0
        if turn and turn.opponent and (turn.is_played or not is_swiss):
            games.append((scored, points[turn.opponent]))
        elif is_swiss:
            games.append((scored, own))  # so that a bye does not cost a place
    return Standing(
        entrant,
        turns,
        own,
        buchholz=sum(theirs for _, theirs in games) if is_swiss else None,
        sonneborn_berger=sum(scored * theirs for scored, theirs in games),
        wins=sum(turn.is_played and turn.points == 1 for turn in turns if turn),
    )


def _with_direct(level: list[Standing]) -> list[Standing]:
    ids = {row.entrant.id for row in level}
    among = [
        [turn for turn in row.turns if turn and turn.opponent in ids and turn.points is not None]
        for row in level
    ]
    if len(level) < 2 or any(len({t.opponent for t in own}) < len(level) - 1 for own in among):
        return level
    return [replace(row, direct=points_of([*own])) for row, own in zip(level, among, strict=True)]
