"""An engine's variations, checked against the rules and written for the player."""

from typing import Any

from game.grading.chances import CURVES
from game.rules import Position, Rules, Side
from kyquan.computer.process import MATE, EngineFailure, Variation
from kyquan.payloads import Json

WIDTH = 3
_SHOWN_PLIES = 10
_LONGEST_MATE = 500


def improved(
    shown: Json, rules: Rules[Any], position: Position, variations: list[Variation], notation: str
) -> Json:
    """The depth and the lines to show once these variations are known, which may add nothing.

    The best line is first, and scores are for the first player.
    """
    sign = 1 if position.turn is Side.FIRST else -1
    older = {line["move"]: line["written"] for line in shown["lines"]}
    lines = []
    for _, score, moves in sorted(variations, key=lambda each: -each.score)[:WIDTH]:
        if not (written := _written(rules, position, moves[:_SHOWN_PLIES], notation)):
            continue
        if older.get(moves[0], [])[: len(written)] == written:
            written = older[moves[0]]  # the end of a turn can cut a line short
        distance = MATE - abs(score)
        mate = distance if 0 <= distance <= _LONGEST_MATE else None
        chance = round(CURVES[rules.name].chance(sign * score), 1)
        verdict = {"score": sign * score, "mate": mate, "chance": chance}
        lines.append({"move": moves[0], "written": written} | verdict)
    if not lines:
        raise EngineFailure(f"it gave no legal move in {position.fen}")
    depth = min(each.depth for each in variations)
    is_better = depth >= shown["depth"] and len(lines) >= len(older)
    return {"depth": depth, "lines": lines} if is_better else shown


def _written(
    rules: Rules[Any], position: Position, moves: tuple[str, ...], notation: str
) -> list[str]:
    """Up to the first move that is not legal."""
    texts = []
    for move in moves:
        if move not in position.legal_moves:
            break
        texts.append(rules.write_move(position, move, notation))
        position = position.after(move)
    return texts
