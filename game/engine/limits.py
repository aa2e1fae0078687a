"""How long a search may go on."""

from dataclasses import dataclass
from math import inf

from game.engine.board import MAX_HEIGHT

_OVERHEAD_MS = 30  # for the answer to reach whoever keeps the clock


@dataclass(frozen=True)
class Limits:
    depth: int = MAX_HEIGHT - 1
    nodes: int = 2**62
    soft_seconds: float = inf  # no new iteration begins after this
    hard_seconds: float = inf  # the search stops here


def share_of_clock(left_ms: int, increment_ms: int, moves_to_go: int) -> tuple[float, float]:
    """The soft and hard limits for one move, in seconds."""
    usable = max(left_ms - _OVERHEAD_MS, 1)
    share = usable / min(max(moves_to_go, 1), 25) + 0.75 * increment_ms
    hard = min(3 * share, 0.7 * usable)
    return min(0.65 * share, hard) / 1000, hard / 1000
