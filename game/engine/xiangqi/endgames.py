"""What the network cannot learn from games that are given up early: how to finish them."""

from game.engine.native import compiled
from game.engine.xiangqi.board import ADVISOR, CHARIOT, ELEPHANT, SOLDIER, XiangqiBoard, officers


@compiled
def adjust(b: XiangqiBoard, score: int) -> int:
    leader = b.side if score > 0 else b.side ^ 1
    attackers = officers(b, leader) + b.counts[2 * SOLDIER + leader]
    if attackers > 1:
        return score
    guards = b.counts[2 * ADVISOR + (leader ^ 1)] + b.counts[2 * ELEPHANT + (leader ^ 1)]
    # Guards cannot mate. A lone chariot beats three of them, and any other piece at most one.
    beatable = -1 if attackers == 0 else 3 if b.counts[2 * CHARIOT + leader] else 1
    return score if guards <= beatable else score // 8
