"""A sequence of legal moves from a starting position."""

from functools import reduce
from typing import Any

from msgspec import Struct

from game.rules import PASS, Position, Rules, Visit


class Line(Struct, frozen=True):
    start_fen: str
    moves: tuple[str, ...]
    # The positions that could still repeat, and the one before them. Keeping these means that
    # judging a move never replays the game.
    recent: tuple[Visit, ...]

    @classmethod
    def starting_at(cls, position: Position) -> "Line":
        return cls(position.fen, (), (visit_of("", position),))

    @property
    def fen(self) -> str:
        return self.recent[-1].fen

    @property
    def since_pass(self) -> tuple[Visit, ...]:
        """The recent positions that an engine can replay, since it knows no passing."""
        passes = [index for index, visit in enumerate(self.recent) if visit.move == PASS]
        return self.recent[max(passes, default=0) :]

    def then(self, rules: Rules[Any], move: str) -> "Line":
        """This line and one more move, which must be legal."""
        # Through the cache of positions, where the referee will look next.
        position = rules.parse_fen(rules.parse_fen(self.fen).after(move).fen)
        kept = self.recent if position.quiet_plies else self.recent[-1:]
        return Line(self.start_fen, (*self.moves, move), (*kept, visit_of(move, position)))

    def up_to(self, rules: Rules[Any], plies: int) -> "Line":
        """The first moves of this line. It replays them."""
        start = Line.starting_at(rules.parse_fen(self.start_fen))
        return reduce(lambda line, move: line.then(rules, move), self.moves[:plies], start)


def visit_of(move: str, position: Position) -> Visit:
    return Visit(move, position.fen, position.checked_square is not None)
