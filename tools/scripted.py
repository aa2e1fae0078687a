"""Players that search nothing, as yardsticks for the lowest level."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from game.rules import Position, Rules
from tools.engines import MATE, Answer

_PAWNS = {"p": 1, "a": 2, "b": 3, "n": 3, "c": 4, "r": 5, "q": 9}

Script = Callable[[Position, str], int]  # how much it likes a move


def _taken(position: Position, move: str) -> int:
    return _PAWNS.get((position.captured_by(move) or "").lower(), 0)


def _greedy(position: Position, move: str) -> int:
    """Mates in one, or takes the largest piece that it can. It never thinks of the reply."""
    after = position.after(move)
    if after.checked_square and not after.legal_moves:
        return MATE
    return _taken(position, move) + (move[4:] == "q")


def _novice(position: Position, move: str) -> int:
    """Also sees whether the piece that it moves can be taken, but no other threat."""
    after = position.after(move)
    retakes = (_taken(after, reply) for reply in after.legal_moves if reply[2:4] == move[2:4])
    return _greedy(position, move) - next(retakes, 0)


SCRIPTS: dict[str, Script] = {"random": lambda *_: 0, "greedy": _greedy, "novice": _novice}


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
        return Answer(max(shuffled, key=lambda move: self.script(position, move)), 0, 0)
