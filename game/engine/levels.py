"""Ten levels. A weaker one looks less far, and chooses among its best moves more loosely."""

import random
from collections.abc import Sequence
from dataclasses import replace
from math import exp
from typing import NamedTuple

from game.engine.board import MAX_HEIGHT
from game.engine.limits import Limits
from game.engine.searcher import Variation
from game.engine.state import DECISIVE, MATE


class Level(NamedTuple):
    depth: int
    nodes: int  # rather than time, so that a level plays alike on any machine
    candidates: int
    # A move this many hundredths of a pawn worse than the best is 1/e times as likely.
    looseness: int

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

    def choose(self, variations: Sequence[Variation], chance: random.Random) -> Variation:
        """Pick from variations that are sorted best first."""
        if not self.looseness:
            return variations[0]
        best = _appeal(variations[0].score)
        weights = [exp((_appeal(each.score) - best) / self.looseness) for each in variations]
        return chance.choices(variations, weights)[0]


def _appeal(score: int) -> int:
    """A score, with mates spread out so that a quicker one is clearly better than a slower."""
    if abs(score) < DECISIVE:
        return score
    spread = DECISIVE + 500 * (MAX_HEIGHT - (MATE - abs(score)))
    return spread if score > 0 else -spread


LEVELS = {
    1: Level(depth=1, nodes=4_000, candidates=33, looseness=148),
    2: Level(depth=1, nodes=4_000, candidates=20, looseness=102),
    3: Level(depth=1, nodes=4_000, candidates=12, looseness=66),
    4: Level(depth=2, nodes=4_000, candidates=8, looseness=49),
    5: Level(depth=3, nodes=4_000, candidates=5, looseness=26),
    6: Level(depth=5, nodes=4_000, candidates=3, looseness=15),
    7: Level(depth=7, nodes=4_800, candidates=2, looseness=8),
    8: Level(Limits.depth, nodes=7_500, candidates=1, looseness=0),
    9: Level(Limits.depth, nodes=28_000, candidates=1, looseness=0),
    10: Level(Limits.depth, Limits.nodes, candidates=1, looseness=0),
}
