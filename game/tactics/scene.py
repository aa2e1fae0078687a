"""A solution as the tests for themes look at it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from game.grid import EMPTY, Grid, piece_of, put, side_of
from game.rules import Position, Side
from game.tactics.puzzle import Puzzle


@dataclass(frozen=True)
class Motifs:
    """One game's own themes, and what the shared ones need to know of it."""

    grid: Grid
    attackers: Callable[[str, int, Side], Iterator[int]]
    values: Mapping[str, float]
    themes: Mapping[str, Callable[["Scene"], bool]]  # besides those that all games have

    def lead(self, board: str, side: Side) -> float:
        """In material."""
        return sum(
            self.values[piece.lower()] * (1 if side_of(piece) is side else -1)
            for piece in board.replace(EMPTY, "")
        )


class SolverMove(NamedTuple):
    move: str
    origin: int
    target: int
    before: Position
    after: Position


class Scene:
    def __init__(self, puzzle: Puzzle, motifs: Motifs) -> None:
        self.puzzle, self.motifs, self.grid = puzzle, motifs, motifs.grid
        positions = puzzle.positions
        self.solver = positions[0].turn
        self.final = positions[-1].board
        self.king = self.king_in(self.final)  # the defender's
        self.turns = [
            SolverMove(move, *motifs.grid.ends(move), positions[ply], positions[ply + 1])
            for ply, move in enumerate(puzzle.solution)
            if ply % 2 == 0
        ]

    @cached_property
    def maters(self) -> list[int]:
        """The squares of the pieces that give mate, if there is one."""
        return self.checkers(self.final) if self.puzzle.mate_in else []

    def mater(self, kinds: str) -> int | None:
        """The square of the one piece that gives mate, if it is of one of these kinds."""
        is_it = len(self.maters) == 1 and self.final[self.maters[0]].lower() in kinds
        return self.maters[0] if is_it else None

    def king_in(self, board: str) -> int:
        return board.index(self.theirs("k"))

    def ours(self, kinds: str) -> str:
        return piece_of(self.solver, kinds)

    def theirs(self, kinds: str) -> str:
        return piece_of(self.solver.other, kinds)

    def is_theirs(self, piece: str) -> bool:
        return piece != EMPTY and side_of(piece) is not self.solver

    def attackers(self, board: str, square: int) -> list[int]:
        """The solver's."""
        return list(self.motifs.attackers(board, square, self.solver))

    def checkers(self, board: str) -> list[int]:
        return self.attackers(board, self.king_in(board))

    def is_pinned(self, board: str, square: int) -> bool:
        """Whether a defender's piece alone keeps its king from a check."""
        if not self.is_theirs(board[square]) or square == self.king_in(board):
            return False
        return bool(set(self.checkers(put(board, square, EMPTY))) - set(self.checkers(board)))

    def seen_by_defender(self, square: int) -> tuple[int, int]:
        """A square's file, and its rank from the defender's side, both from 0."""
        return self.grid.file(square), self.grid.rank(self.grid.seen_by(self.solver.other, square))
