"""Players that search nothing, as yardsticks for the lowest level."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from game.rules import Position, Rules
from tools.engines import MATE, Answer

Script = Callable[[Rules[Any], Position, str], float]  # how much it likes a move


def _taken(rules: Rules[Any], position: Position, move: str) -> float:
    return rules.values.get((position.captured_by(move) or "").lower(), 0)


def _novice(rules: Rules[Any], position: Position, move: str) -> float:
    """Mates in one, takes what it can, and sees if the moved piece can be taken. Nothing else."""
    after = position.after(rules.drawn(position, move, 0))
    if after.checked_square and not after.legal_moves:
        return MATE
    retakes = (
        _taken(rules, after, reply) for reply in after.legal_moves if reply[2:4] == move[2:4]
    )
    return _taken(rules, position, move) + (move[4:] == "q") - next(retakes, 0)


SCRIPTS: dict[str, Script] = {"random": lambda *_: 0, "novice": _novice}


@dataclass
class ScriptedMover:
    rules: Rules[Any]
    script: Script
    chance: random.Random

    def new_game(self) -> None:
        pass

    def think(self, fen: str, moves: Sequence[str], limit: str) -> Answer:
        position = self.rules.parse_fen(fen)
        for move in moves:
            position = position.after(move)
        shuffled = self.chance.sample(position.legal_moves, len(position.legal_moves))
        return Answer(max(shuffled, key=lambda move: self.script(self.rules, position, move)), 0, 0)
