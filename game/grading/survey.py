"""The engine's opinion of every position: first a glance, then a deeper look around each suspect.

The opinions so far are all the state there is, so a survey can stop and resume after any search.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, NamedTuple

from game.grading.chances import CURVES, Curve
from game.line import Line
from game.rules import Outcome, Rules

_WON = 30_000  # less the moves to the mate
_LONGEST_MATE = 500
SUSPECT_LOSS = 4  # a little less than an inaccuracy
# About an eighth of a second. The search is slower in Xiangqi.
NODES_A_PLY = {"chess": 200_000, "chess960": 200_000, "xiangqi": 140_000, "jieqi": 100_000}
_GLANCE, _DEEPEST = 0.25, 3  # as multiples of that
_FULL_EFFORT_PLIES = 200  # a longer game shares out the same nodes


class Opinion(NamedTuple):
    score: int  # for the side to move
    moves: tuple[str, ...]  # the best line; none where the game is over
    deep_nodes: int = 0  # spent on it after the glance
    weighing: "Weighing | None" = None  # of the move played from here, in a game of chance

    @property
    def mate_in(self) -> int | None:
        """In how many moves the side to move mates."""
        return _WON - self.score if self.moves and self.score > _WON - _LONGEST_MATE else None

    @property
    def mated_in(self) -> int | None:
        """0 if it has lost already."""
        return _WON + self.score if self.score < _LONGEST_MATE - _WON else None


class Weighing(NamedTuple):
    """The positions on either side of a move, as it is judged."""

    before: Opinion
    after: Opinion
    luck: float | None = None  # the winning chance that it gained by what came of it


# Takes a line, the nodes to spend and how many of the best lines to give.
Search = Callable[[Line, int, int], list[Opinion]]


def look(rules: Rules[Any], line: Line, search: Search, nodes: int) -> Opinion:
    if isinstance(outcome := rules.judge(line.recent), Outcome):
        points = outcome.points(rules.parse_fen(line.fen).turn)
        return Opinion(round(_WON * (2 * points - 1)), ())
    return search(line, nodes, 1)[0]


def loss(curve: Curve, before: Opinion, move: str, after: Opinion) -> float:
    """The points of winning chance that a move gave away."""
    if move == before.moves[0]:
        return 0
    return max(curve.chance(before.score) - curve.chance(-after.score), 0)


def lines_of(rules: Rules[Any], line: Line) -> list[Line]:
    """The game at its start, and after each move."""
    start = line.up_to(rules, 0)
    return list(accumulate(line.moves, lambda each, move: each.then(rules, move), initial=start))


@dataclass
class Survey:
    rules: Rules[Any]
    lines: Sequence[Line]
    # Of the last positions. Going backwards, the engine knows what came of each move.
    opinions: list[Opinion]

    @property
    def is_done(self) -> bool:
        return self._next_search() is None

    @property
    def progress(self) -> float:
        """From 0 to 1."""
        if len(self.opinions) < len(self.lines):
            return self._spent / self._budget
        planned = self._next_search()
        return self._spent / (self._spent + planned[1] * len(self._suspects())) if planned else 1

    def advance(self, search: Search) -> None:
        """Make one search, unless the survey is done."""
        if planned := self._next_search():
            ply, nodes = planned
            opinion = look(self.rules, self.lines[ply], search, nodes)
            if len(self.opinions) < len(self.lines):
                self.opinions.insert(0, opinion)
            else:
                self.opinions[ply] = opinion._replace(deep_nodes=nodes)

    def weighing(self, ply: int) -> Weighing:
        return Weighing(self.opinions[ply], self.opinions[ply + 1])

    def look_after(self, ply: int, choice: str, search: Search) -> Opinion:
        """What another move would have led to."""
        line = self.lines[ply].then(self.rules, choice)
        return look(self.rules, line, search, NODES_A_PLY[self.rules.name])

    @property
    def _budget(self) -> int:
        return NODES_A_PLY[self.rules.name] * min(len(self.lines), _FULL_EFFORT_PLIES)

    @property
    def _glance(self) -> int:
        return int(_GLANCE * self._budget / len(self.lines))

    @property
    def _spent(self) -> int:
        return sum(self._glance + opinion.deep_nodes for opinion in self.opinions)

    def _next_search(self) -> tuple[int, int] | None:
        """A ply, and the nodes to spend on it."""
        if unseen := len(self.lines) - len(self.opinions):
            return unseen - 1, self._glance
        suspects = self._suspects()
        # One share is kept back, since a deeper look can make the move before it a suspect.
        share = (self._budget - self._spent) // (len(suspects) + 1)
        nodes = min(share, _DEEPEST * NODES_A_PLY[self.rules.name])
        return (max(suspects), nodes) if suspects and nodes > self._glance else None

    def _suspects(self) -> set[int]:
        """The positions, not yet looked into, on either side of a jump in the winning chances."""
        chance, seen = CURVES[self.rules.name].chance, self.opinions
        jumps = (
            ply
            for ply in range(len(seen) - 1)
            if abs(chance(seen[ply].score) - chance(-seen[ply + 1].score)) >= SUSPECT_LOSS
        )
        return {each for ply in jumps for each in (ply, ply + 1) if not seen[each].deep_nodes}
