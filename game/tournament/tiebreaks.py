"""Each tie-break as a sum over a player's rounds, by FIDE's C.07 as of March 2026."""

from collections.abc import Callable
from functools import cached_property
from itertools import accumulate
from typing import Literal, NamedTuple

from game.rules import Side
from game.tournament import schedule
from game.tournament.event import Event, Tiebreak, Turn, points_of

_MISSED = Turn(None, Side.FIRST, 0, is_played=False)


class Term(NamedTuple):
    round: int
    opponent: int | None
    value: float
    factor: float | None = None  # the points scored, where they multiply the value
    note: Literal["", "unplayed", "adjusted"] = ""  # why it is not the opponent's points
    is_cut: bool = False


def total(terms: list[Term]) -> float:
    kept = (each for each in terms if not each.is_cut)
    return sum(each.value * (1 if each.factor is None else each.factor) for each in kept)


class Scores:
    """The results of one group that count for its standings."""

    def __init__(self, event: Event) -> None:
        self.event, self.turns = event, event.turns()
        self.is_swiss = event.system == "swiss"
        self.is_by_fide = event.tiebreaks is not None
        self.annulled = self._early_leavers() if self.is_by_fide and not self.is_swiss else set()
        self.counted = {entrant: self._counted(entrant) for entrant in self.turns}
        self.points = {key: points_of([*own.values()]) for key, own in self.counted.items()}

    def terms(self, code: Tiebreak, entrant: int) -> list[Term]:
        """For any tie-break but the direct encounter, which depends on who is level."""
        own = self.counted[entrant]
        if code in _COUNTS:
            needs_play = code == "wins" and not self.is_by_fide
            return [
                Term(number, turn.opponent, 1)
                for number, turn in own.items()
                if _COUNTS[code](turn) and (turn.is_played or not needs_play)
            ]
        if code == "progressive":
            so_far = accumulate(turn.points or 0 for turn in own.values())
            return [Term(at, own[at].opponent, sum_) for at, sum_ in zip(own, so_far, strict=True)]
        terms = [self._value(entrant, number, turn) for number, turn in own.items()]
        terms = [each for each in terms if self.is_swiss or each.opponent]
        if code == "sonneborn-berger":
            return [each._replace(factor=own[each.round].points) for each in terms]
        if code == "buchholz-cut-1" and terms:
            given_up = [each for each in terms if self.is_swiss and _is_given_up(own[each.round])]
            cut = min(given_up or terms, key=lambda each: each.value)
            return [each._replace(is_cut=each is cut) for each in terms]
        return terms

    def among(self, entrant: int, level: set[int]) -> list[Term]:
        """The games against those who are level. In a Swiss, a forfeit is no encounter."""
        needs_play = self.is_swiss and self.is_by_fide
        return [
            Term(number, turn.opponent, turn.points or 0)
            for number, turn in self.counted[entrant].items()
            if turn.opponent in level and (turn.is_played or not needs_play)
        ]

    def _counted(self, entrant: int) -> dict[int, Turn]:
        """By round, from 1."""
        turns = enumerate((turn or _MISSED for turn in self.turns[entrant]), 1)
        return {
            number: turn
            for number, turn in turns
            if turn.points is not None and self.annulled.isdisjoint((entrant, turn.opponent))
        }

    def _early_leavers(self) -> set[int]:
        games = (len(schedule.field_of(self.event)) - 1) * self.event.meetings
        return {
            each.id
            for each in self.event.entrants
            if each.attendance == "withdrawn"
            and 2 * sum(turn.is_played for turn in self.turns[each.id] if turn) < games
        }

    @cached_property
    def _adjusted(self) -> dict[int, float]:
        """As opponents count it: after someone's last real round, they draw each that they miss."""
        adjusted = dict(self.points)
        for entrant, turns in self.turns.items():
            for turn in (turn or _MISSED for turn in reversed(turns)):
                if not _is_given_up(turn):
                    break
                if turn.opponent is None:
                    adjusted[entrant] += 0.5 - (turn.points or 0)
        return adjusted

    def _value(self, entrant: int, number: int, turn: Turn) -> Term:
        opponent, own = turn.opponent, self.points[entrant]
        scores = self._adjusted if self.is_swiss and self.is_by_fide else self.points
        if opponent and (turn.is_played or not self.is_swiss):
            is_plain = scores[opponent] == self.points[opponent]
            return Term(number, opponent, scores[opponent], note="" if is_plain else "adjusted")
        most = scores[opponent] if opponent else len(self.event.rounds) / 2
        return Term(number, opponent, min(own, most) if self.is_by_fide else own, note="unplayed")


def _is_given_up(turn: Turn) -> bool:
    return not turn.is_played and turn.points != 1


def _is_with_black(turn: Turn) -> bool:
    return turn.is_played and turn.side is Side.SECOND


_COUNTS: dict[Tiebreak, Callable[[Turn], bool]] = {
    "wins": lambda turn: turn.points == 1,
    "games-with-black": _is_with_black,
    "wins-with-black": lambda turn: _is_with_black(turn) and turn.points == 1,
}
