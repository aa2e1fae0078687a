"""What the search needs from a game, bound to the game that this process plays.

Kernels check no bounds: only a position that the rules have validated may be loaded.
"""

from importlib import import_module
from typing import Protocol, cast

from game.engine.board import Board
from game.engine.native import Ints
from game.engine.selection import selected_kernel
from game.rules import Position


class Kernel(Protocol):
    LETTERS: str  # by piece
    VALUES: Ints  # by kind of piece
    HAS_CHANCE: bool  # if so, it also has what `game.engine.chance` imports
    STALEMATE_LOSES: bool
    PERPETUAL_CHECK_LOSES: bool
    LEVEL_SPREAD: float  # how much wider than in chess a level must choose to be as weak
    BENCH_FENS: tuple[str, ...]

    # Called from Python.
    def new_board(self) -> Board: ...
    def load(self, b: Board, position: Position, /) -> None: ...
    def move_name(self, move: int, /) -> str: ...

    # Called from compiled code.
    def generate(self, b: Board, start: int, with_quiet: int, /) -> int:
        """Write the legal moves into `b.moves` from `start`, and return where they end."""

    def make(self, b: Board, move: int, /) -> None: ...
    def unmake(self, b: Board, move: int, /) -> None: ...
    def make_null(self, b: Board, /) -> None: ...
    def gain(self, b: Board, move: int, /) -> int:
        """The material that a move wins at once: zero for a quiet move."""

    def gives_check(self, b: Board, move: int, /) -> bool:
        """May miss rare checks, since it only guides pruning."""

    def can_pass(self, b: Board, /) -> bool:
        """Whether the side to move has enough pieces for zugzwang to be unlikely."""

    def king_of(self, b: Board, side: int, /) -> int: ...
    def placing_on(self, b: Board, square: int, /) -> int:
        """A piece and its square, as the network knows them."""

    def is_dead(self, b: Board, /) -> bool: ...
    def changes(self, b: Board, move: int, /) -> tuple[int, int, int, int]:
        """The placings that a move lifts, places, also lifts and also places, or else 0."""

    def adjust(self, b: Board, score: int, /) -> int:
        """The network's score, corrected in the endgames that it knows badly."""

    def cheapest_attacker(self, b: Board, square: int, side: int, /) -> int: ...
    def toggle(self, b: Board, square: int, piece: int, /) -> None:
        """Hide a piece from `cheapest_attacker`, or show it again."""


kernel = cast(Kernel, import_module(f"game.engine.{selected_kernel()}"))
# Numba drops a branch on a global of its own, with the calls in it that other games lack.
HAS_CHANCE = kernel.HAS_CHANCE
