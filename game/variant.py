"""A game that the site offers: its rules, and what else it has."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from game.line import Line
from game.rules import Rules, Side

Family = Literal["chess", "xiangqi"]  # whose board, pieces and words it uses


@dataclass(frozen=True)
class Variant:
    rules: Rules[Any]
    family: Family
    has_engine: bool = False  # and so the computer, hints, analysis and reviews
    has_book: bool = False
    has_puzzles: bool = False
    has_lessons: bool = False
    engine_of: str = ""  # another game, whose compiled code and network it uses
    # For a game with secrets: what a side, or with None a spectator, knows while it is played.
    as_seen: Callable[[Line, Side | None], Line] | None = None

    @property
    def name(self) -> str:
        return self.rules.name

    @property
    def kernel(self) -> str:
        return self.engine_of or self.name

    def known_to(self, side: Side | None, line: Line) -> Line:
        """All that an engine which plays or advises a side may be told."""
        return self.as_seen(line, side) if self.as_seen else line
