"""An engine's variations, checked against the rules and written for the player."""

from typing import Any

from game.rules import Position, Rules, Side
from kyquan.analysis.positions import Json
from kyquan.computer.process import MATE, EngineFailure, Variation

WIDTH = 3
_SHOWN_PLIES = 10
_LONGEST_MATE = 500


def described(
    rules: Rules[Any], position: Position, variations: list[Variation], notation: str
) -> list[Json]:
    """Best first, with scores for the first player. A line is cut at a move that is not legal."""
    sign = 1 if position.turn is Side.FIRST else -1
    lines = []
    for _, score, moves in sorted(variations, key=lambda each: -each.score)[:WIDTH]:
        if written := _written(rules, position, moves[:_SHOWN_PLIES], notation):
            distance = MATE - abs(score)
            is_mate = 0 <= distance <= _LONGEST_MATE
            lines.append(
                {
                    "move": moves[0],
                    "written": written,
                    "score": sign * score,
                    "mate": distance if is_mate else None,
                }
            )
    if not lines:
        raise EngineFailure(f"it gave no legal move in {position.fen}")
    return lines


def _written(
    rules: Rules[Any], position: Position, moves: tuple[str, ...], notation: str
) -> list[str]:
    texts = []
    for move in moves:
        if move not in position.legal_moves:
            break
        texts.append(rules.write_move(position, move, notation))
        position = position.after(move)
    return texts
