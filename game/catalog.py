"""The games on offer."""

from typing import Any

from game import chess, xiangqi
from game.rules import Rules

GAMES: dict[str, Rules[Any]] = {rules.name: rules for rules in (chess.RULES, xiangqi.RULES)}


def rules_for_fen(fen: str) -> Rules[Any]:
    """The game whose board has most nearly as many rows."""
    return min(GAMES.values(), key=lambda rules: abs(rules.start_fen.count("/") - fen.count("/")))
