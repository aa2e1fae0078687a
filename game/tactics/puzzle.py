"""A puzzle, and the judging of an attempt at it."""

import base64
import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any

from game.catalog import GAMES
from game.line import Line
from game.rules import Outcome, Position, Refusal, Rules, without_counters

MAX_PLIES = 199


class Verdict(StrEnum):
    WRONG = "wrong"
    RIGHT = "right"  # and there is more to find
    SOLVED = "solved"


@dataclass(frozen=True)
class Puzzle:
    game: str
    fen: str
    lead_in: str  # the opponent's move from `fen`, or empty if the solver is to move there
    solution: tuple[str, ...]  # it begins and ends with a move of the solver's
    also_good: tuple[str, ...] = ()  # other first moves, which solve it at once
    # Whether only the first move is asked for, because the later ones may have equals.
    is_first_move_enough: bool = False

    @property
    def rules(self) -> Rules[Any]:
        return GAMES[self.game]

    @cached_property
    def positions(self) -> list[Position]:
        """The solver's first position, and the one after each move of the solution."""
        given = self.rules.parse_fen(self.fen)
        positions = [given.after(self.lead_in) if self.lead_in else given]
        for move in self.solution:
            positions.append(positions[-1].after(move))
        return positions

    @cached_property
    def mate_in(self) -> int:
        """How many moves the solver makes, or 0 if the last does not mate."""
        return (len(self.solution) + 1) // 2 if is_mate(self.rules, self.positions[-1]) else 0

    def key(self, salt: str = "") -> str:
        """The same for every puzzle on this position, and no clue to its solution."""
        position = without_counters(self.positions[0].fen)
        digest = hashlib.sha256(f"{self.game} {position} {salt}".encode()).digest()
        return base64.b32encode(digest)[:12].decode().lower()

    def check(self) -> None:
        """Refuse a puzzle from outside, unless it can be played."""
        if not (len(self.solution) % 2 and len(self.solution) <= MAX_PLIES):
            raise Refusal("solution-length", most=MAX_PLIES)
        position = self.rules.set_up(self.fen)
        for move in filter(None, (self.lead_in, *self.solution)):
            try:
                self.rules.check_move(position, move)
            except Refusal as refusal:
                refusal.details["move"] = move
                raise
            position = position.after(move)

    def judge(self, moves: Sequence[str]) -> Verdict:
        """`moves` are the solver's own so far. An illegal one is refused, and is not wrong."""
        for ply, move in zip(range(0, len(self.solution), 2), moves, strict=False):
            position = self.positions[ply]
            self.rules.check_move(position, move)
            if is_mate(self.rules, position.after(move)):
                return Verdict.SOLVED
            if move != self.solution[ply]:
                return Verdict.SOLVED if not ply and move in self.also_good else Verdict.WRONG
            if self.is_first_move_enough or ply + 1 == len(self.solution):
                return Verdict.SOLVED
        return Verdict.RIGHT


def is_mate(rules: Rules[Any], position: Position) -> bool:
    """Whether the side to move has lost for want of a move, which in Xiangqi needs no check."""
    if position.legal_moves:
        return False
    outcome = rules.judge(Line.starting_at(position).recent)
    return isinstance(outcome, Outcome) and outcome.winner is not None
