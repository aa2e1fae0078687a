"""Ten levels. A weaker one looks less far, and chooses among its best moves more loosely."""

import random
from collections.abc import Sequence
from dataclasses import replace
from math import exp
from typing import NamedTuple

from game.engine.limits import Limits
from game.engine.searcher import Variation


class Level(NamedTuple):
    depth: int
    nodes: int  # rather than time, so that a level plays alike on any machine
    candidates: int
    # A move this many hundredths of a pawn worse than the best is 1/e times as likely.
    looseness: int

    def restrict(self, limits: Limits) -> Limits:
        depth, nodes = min(limits.depth, self.depth), min(limits.nodes, self.nodes)
        return replace(limits, depth=depth, nodes=nodes)

    def in_opening(self) -> "Level":
        """This level, loose enough not to play the same game twice."""
        return self._replace(candidates=max(self.candidates, 4), looseness=max(self.looseness, 12))

    def choose(self, variations: Sequence[Variation], chance: random.Random) -> Variation:
        """Pick from variations that are sorted best first."""
        if not self.looseness:
            return variations[0]
        weights = [exp((each.score - variations[0].score) / self.looseness) for each in variations]
        return chance.choices(variations, weights)[0]


LEVELS = {
    1: Level(depth=1, nodes=5_000, candidates=24, looseness=300),
    2: Level(depth=1, nodes=5_000, candidates=14, looseness=150),
    3: Level(depth=2, nodes=5_000, candidates=10, looseness=90),
    4: Level(depth=2, nodes=10_000, candidates=7, looseness=55),
    5: Level(depth=3, nodes=15_000, candidates=5, looseness=35),
    6: Level(depth=4, nodes=25_000, candidates=4, looseness=22),
    7: Level(depth=6, nodes=40_000, candidates=3, looseness=14),
    8: Level(depth=8, nodes=80_000, candidates=2, looseness=8),
    9: Level(depth=12, nodes=150_000, candidates=1, looseness=0),
    10: Level(Limits.depth, Limits.nodes, candidates=1, looseness=0),
}
