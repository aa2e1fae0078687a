"""The games on offer."""

from typing import Any

from game import chess, xiangqi
from game.rules import Rules

GAMES: dict[str, Rules[Any]] = {rules.name: rules for rules in (chess.RULES, xiangqi.RULES)}
