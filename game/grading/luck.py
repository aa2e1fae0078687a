"""The survey of a game of chance, which tells a player's skill from their luck.

The opinions are of the game as it truly stood, and draw the graph. Each move is then weighed by
what its maker knew: it is worth the mean of all that could have come of it. Their luck is how much
better than that mean it turned out.
"""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import Any

from game.catalog import VARIANTS
from game.grading.chances import CURVES
from game.grading.survey import (
    NODES_A_PLY,
    SUSPECT_LOSS,
    Opinion,
    Search,
    Survey,
    Weighing,
    look,
    loss,
)
from game.line import Line
from game.rules import Rules

_SHARE_OF_AN_OUTCOME = 0.4  # of a position's nodes, since a move may have six


def survey_of(rules: Rules[Any], lines: Sequence[Line], opinions: list[Opinion]) -> Survey:
    return (SurveyOfChance if rules.chance else Survey)(rules, lines, opinions)


class SurveyOfChance(Survey):
    @property
    def is_done(self) -> bool:
        return len(self.opinions) == len(self.lines) and not self._doubted()

    @property
    def progress(self) -> float:
        if len(self.opinions) < len(self.lines):
            return 0.5 * len(self.opinions) / len(self.lines)
        settled = sum(bool(opinion.deep_nodes) for opinion in self.opinions)
        return 1 - 0.5 * len(self._doubted()) / max(settled + len(self._doubted()), 1)

    def advance(self, search: Search) -> None:
        """Glance at one position and the move played from it, or weigh one suspect again."""
        if (ply := len(self.lines) - len(self.opinions) - 1) >= 0:
            opinion = look(self.rules, self.lines[ply], search, self._glance)
            weighing = self._weigh(ply, search, self._glance) if self.opinions else None
            self.opinions.insert(0, opinion._replace(weighing=weighing))
        elif doubted := self._doubted():
            ply, nodes = doubted[-1], 4 * self._glance
            weighing = self._weigh(ply, search, nodes)
            self.opinions[ply] = self.opinions[ply]._replace(deep_nodes=nodes, weighing=weighing)

    def weighing(self, ply: int) -> Weighing:
        if (weighing := self.opinions[ply].weighing) is None:
            raise IndexError("No move was played from the last position.")
        return weighing

    def look_after(self, ply: int, choice: str, search: Search) -> Opinion:
        return self._expect(self._known(ply), choice, search, NODES_A_PLY[self.rules.name])[0]

    def _doubted(self) -> list[int]:
        """The moves that seem to lose something, and have had only a glance."""

        def lost(ply: int) -> float:
            before, after, _ = self.weighing(ply)
            choice = self.rules.choice_in(self.lines[ply + 1].moves[-1])
            return loss(CURVES[self.rules.name], before, choice, after)

        glanced = (ply for ply, each in enumerate(self.opinions[:-1]) if not each.deep_nodes)
        return [ply for ply in glanced if lost(ply) >= SUSPECT_LOSS]

    def _known(self, ply: int) -> Line:
        mover = self.rules.parse_fen(self.lines[ply].fen).turn
        return VARIANTS[self.rules.name].known_to(mover, self.lines[ply])

    def _weigh(self, ply: int, search: Search, nodes: int) -> Weighing:
        rules, line, move = self.rules, self._known(ply), self.lines[ply + 1].moves[-1]
        position, choice = rules.parse_fen(line.fen), rules.choice_in(move)
        before = search(line, nodes, 1)[0]
        after, outcomes = self._expect(line, choice, search, nodes)
        # The best move is measured as the played one is, so that the two can be compared.
        if not rules.is_certain(position, best := before.moves[0]):
            mean = after if best == choice else self._expect(line, best, search, nodes)[0]
            before = Opinion(-mean.score - (mean.mated_in is not None), (best,))
        if rules.is_certain(position, choice):
            return Weighing(before, after)
        came = outcomes.get(move) or self._look_at_outcome(line, move, search, nodes)
        chance = CURVES[rules.name].chance
        luck = chance(-came.score) - chance(-after.score)
        return Weighing(before, after._replace(moves=came.moves), luck)

    def _expect(
        self, line: Line, choice: str, search: Search, nodes: int
    ) -> tuple[Opinion, dict[str, Opinion]]:
        """The mean opinion after a choice, and that after each outcome which both sides see."""
        rules, position = self.rules, self.rules.parse_fen(line.fen)
        if rules.chance is None or rules.is_certain(position, choice):
            return look(rules, line.then(rules, choice), search, nodes), {}
        moves = Counter(rules.outcomes(position, choice)).elements()
        ways = Counter(rules.chance.in_public(position, move) for move in moves)
        found = {move: self._look_at_outcome(line, move, search, nodes) for move in ways}
        opinions, curve = found.values(), CURVES[rules.name]
        if all(each.mate_in for each in opinions) or None not in (o.mated_in for o in opinions):
            return min(opinions, key=lambda each: abs(each.score)), found  # the longest mate
        chance = fmean([curve.chance(each.score) for each in opinions], list(ways.values()))
        return Opinion(curve.score(chance), ()), found

    def _look_at_outcome(self, line: Line, move: str, search: Search, nodes: int) -> Opinion:
        share = int(_SHARE_OF_AN_OUTCOME * nodes)
        return look(self.rules, line.then(self.rules, move), search, share)
