"""Ten levels. A weaker one looks less far, and chooses among its best moves more loosely."""

import random
from collections.abc import Container, Sequence
from dataclasses import replace
from math import exp
from typing import Any, NamedTuple

from game.engine.board import MAX_HEIGHT
from game.engine.limits import Limits
from game.engine.searcher import Variation
from game.engine.state import DECISIVE, MATE
from game.line import Line
from game.rules import Rules


class Level(NamedTuple):
    depth: int
    nodes: int  # rather than time, so that a level plays alike on any machine
    candidates: int
    # A move this many hundredths of a pawn worse than the best is 1/e times as likely.
    looseness: int
    lapses: float = 0  # the share of its moves that it plays as level 1 would

    def restrict(self, limits: Limits) -> Limits:
        depth, nodes = min(limits.depth, self.depth), min(limits.nodes, self.nodes)
        return replace(limits, depth=depth, nodes=nodes)

    def spread(self, factor: float) -> "Level":
        # A third candidate would cost a strong level too much.
        candidates = round(factor * self.candidates) if self.candidates > 2 else self.candidates
        return self._replace(candidates=candidates, looseness=round(factor * self.looseness))

    def in_opening(self) -> "Level":
        """This level, loose enough not to play the same game twice."""
        return self._replace(candidates=max(self.candidates, 4), looseness=max(self.looseness, 12))

    def choose(
        self, variations: Sequence[Variation], chance: random.Random, odd: Container[str] = ()
    ) -> Variation:
        """Pick from variations that are sorted best first. An odd move needs a strong reason."""
        if not self.looseness:
            return variations[0]
        penalty = 60 + 6 * self.looseness
        appeals = [_appeal(each.score) - penalty * (each.moves[0] in odd) for each in variations]
        weights = [exp((appeal - max(appeals)) / self.looseness) for appeal in appeals]
        return chance.choices(variations, weights)[0]


def level_for_move(number: int, rules: Rules[Any], line: Line, chance: random.Random) -> Level:
    """Beginners mix fair moves with oversights, but they notice when a piece has been taken."""
    level = LEVELS[number]
    if level.lapses and not _follows_capture(rules, line) and chance.random() < level.lapses:
        return LEVELS[1]
    return level


def _follows_capture(rules: Rules[Any], line: Line) -> bool:
    return bool(line.moves and rules.parse_fen(line.recent[-2].fen).captured_by(line.moves[-1]))


def _appeal(score: int) -> int:
    """A score, with mates spread out so that a quicker one is clearly better than a slower."""
    if abs(score) < DECISIVE:
        return score
    spread = DECISIVE + 500 * (MAX_HEIGHT - (MATE - abs(score)))
    return spread if score > 0 else -spread


LEVELS = {
    1: Level(depth=1, nodes=4_000, candidates=40, looseness=225),
    2: Level(depth=2, nodes=4_000, candidates=8, looseness=49, lapses=0.8),
    3: Level(depth=3, nodes=4_000, candidates=6, looseness=34, lapses=0.53),
    4: Level(depth=3, nodes=4_000, candidates=5, looseness=26, lapses=0.26),
    5: Level(depth=3, nodes=4_000, candidates=5, looseness=26),
    6: Level(depth=5, nodes=4_000, candidates=3, looseness=15),
    7: Level(depth=7, nodes=4_800, candidates=2, looseness=8),
    8: Level(Limits.depth, nodes=7_500, candidates=1, looseness=0),
    9: Level(Limits.depth, nodes=28_000, candidates=1, looseness=0),
    10: Level(Limits.depth, Limits.nodes, candidates=1, looseness=0),
}
