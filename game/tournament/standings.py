"""Who is ahead. Nothing here is stored, so a corrected result corrects it all."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import groupby

from game.tournament.event import USUAL_TIEBREAKS, Entrant, Event, Tiebreak, Turn
from game.tournament.tiebreaks import Scores, Term, total


@dataclass(slots=True)
class Standing:
    entrant: Entrant
    turns: list[Turn | None]
    points: float
    is_annulled: bool  # left a round robin so early that their results count for nobody
    scores: Scores
    encounters: list[Term] | None = None  # None unless the direct encounter was applied
    rank: int = 1  # in their section, and shared by those whom nothing separates
    _values: dict[Tiebreak, float | None] = field(default_factory=dict)

    def terms(self, code: Tiebreak) -> list[Term] | None:
        if code == "direct-encounter":
            return self.encounters
        return self.scores.terms(code, self.entrant.id)

    def value(self, code: Tiebreak) -> float | None:
        if code not in self._values:
            terms = self.terms(code)
            self._values[code] = None if terms is None else total(terms)
        return self._values[code]


Level = list[Standing]


def tiebreaks_of(event: Event) -> tuple[Tiebreak, ...]:
    return USUAL_TIEBREAKS[event.system] if event.tiebreaks is None else event.tiebreaks


def standings(event: Event) -> list[Standing]:
    """Section by section, best first. Those who are in no section come last."""
    parts = [event.part(each) for each in event.groups()]
    if event.sections:
        unplaced = tuple(each for each in event.entrants if not each.section)
        parts.append(Event(event.name, event.game, "swiss", entrants=unplaced))
    sections: defaultdict[int, Level] = defaultdict(list)
    for part in parts:
        scores = Scores(part)
        for each in part.entrants:
            own = scores.turns[each.id], scores.points[each.id], each.id in scores.annulled
            sections[each.section].append(Standing(each, *own, scores))
    order = [*(each.id for each in event.sections), 0] if event.sections else list(sections)
    return [row for key in order for row in _ranked(sections[key], tiebreaks_of(event))]


def _ranked(rows: Level, codes: tuple[Tiebreak, ...]) -> Level:
    levels = _split(rows, lambda row: -1 if row.is_annulled else row.points)
    for code in codes:
        levels = [each for level in levels for each in _broken(level, code)]
    ranked: Level = []
    for level in levels:
        for row in level:
            row.rank = len(ranked) + 1
        ranked += level
    return ranked


def _split(rows: Level, merit: Callable[[Standing], float]) -> list[Level]:
    return [list(level) for _, level in groupby(sorted(rows, key=merit, reverse=True), merit)]


def _broken(level: Level, code: Tiebreak) -> list[Level]:
    if len(level) < 2:
        return [level]
    if code == "direct-encounter":
        return _by_encounter(level)
    return _split(level, lambda row: row.value(code) or 0)


def _by_encounter(level: Level) -> list[Level]:
    """It is applied again to any whom it leaves level. The first pass's games are those shown."""
    scores, ids = level[0].scores, {row.entrant.id for row in level}
    games = {each: scores.among(each, ids) for each in ids}
    unmet = {each: len(ids) - 1 - len({game.opponent for game in games[each]}) for each in ids}
    scored = {each: total(games[each]) for each in ids}
    levels = _split(level, lambda row: scored[row.entrant.id])
    if any(unmet.values()):
        # Someone is still ahead if no result of the missing games could catch them.
        rest, levels = [row for each in levels for row in each], []
        while scores.is_swiss and scores.is_by_fide and len(rest) > 1:
            leader, *others = (row.entrant.id for row in rest)
            if any(scored[each] + unmet[each] >= scored[leader] for each in others):
                break
            levels.append([rest.pop(0)])
        if not levels:
            return [level]
        levels.append(rest)
    for row in level:
        if row.encounters is None:
            row.encounters = games[row.entrant.id]
    if len(levels) == 1 or not scores.is_by_fide:
        return levels
    return [each for smaller in levels for each in _broken(smaller, "direct-encounter")]
