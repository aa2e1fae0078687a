"""An engine's variations, checked against the rules and written for the player."""

from typing import Any

from game.grading.chances import CURVES
from game.rules import Position, Rules, Side
from kyquan.analysis.views import Answer, EngineLine
from kyquan.computer.process import MATE, EngineFailure, Variation

WIDTH = 3
_SHOWN_PLIES = 10
_LONGEST_MATE = 500


def improved(
    shown: Answer, rules: Rules[Any], position: Position, variations: list[Variation], notation: str
) -> Answer:
    """The depth and the lines to show once these variations are known, which may add nothing.

    The best line is first, and scores are for the first player.
    """
    sign = 1 if position.turn is Side.FIRST else -1
    older = {line.move: line.written for line in shown.lines}
    lines = []
    for _, score, moves in sorted(variations, key=lambda each: -each.score)[:WIDTH]:
        if not (written := _written(rules, position, moves[:_SHOWN_PLIES], notation)):
            continue
        if older.get(moves[0], [])[: len(written)] == written:
            written = older[moves[0]]  # the end of a turn can cut a line short
        distance = MATE - abs(score)
        mate = distance if 0 <= distance <= _LONGEST_MATE else None
        chance = round(CURVES[rules.name].chance(sign * score), 1)
        lines.append(EngineLine(moves[0], written, sign * score, mate, chance))
    if not lines:
        raise EngineFailure(f"it gave no legal move in {position.fen}")
    depth = min(each.depth for each in variations)
    is_better = depth >= shown.depth and len(lines) >= len(older)
    return Answer(depth, lines) if is_better else shown


def _written(
    rules: Rules[Any], position: Position, moves: tuple[str, ...], notation: str
) -> list[str]:
    """Up to the first move that is not legal, or as far as one whose outcome nobody knows."""
    texts = []
    for move in moves:
        if move not in position.legal_moves:
            break
        texts.append(rules.write_move(position, move, notation))
        if not rules.is_certain(position, move):
            break
        position = position.after(move)
    return texts
