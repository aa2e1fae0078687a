"""Squares and pieces on a rectangular board of any size.

A square is an index, counted along the ranks from the first player's near left corner.
A board is a string with a FEN letter or a dot for each square.
"""

from collections.abc import Iterable
from string import ascii_lowercase

from game.rules import Side

EMPTY = "."

Step = tuple[int, int]  # files, ranks
ORTHOGONAL: tuple[Step, ...] = ((0, 1), (1, 0), (0, -1), (-1, 0))
DIAGONAL: tuple[Step, ...] = ((1, 1), (1, -1), (-1, -1), (-1, 1))
LEAPS: tuple[Step, ...] = ((1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2))

PIECES_OF = {
    Side.FIRST: frozenset(ascii_lowercase.upper()),
    Side.SECOND: frozenset(ascii_lowercase),
}
FORWARD = {Side.FIRST: 1, Side.SECOND: -1}


def side_of(piece: str) -> Side:
    return Side.FIRST if piece.isupper() else Side.SECOND


def piece_of(side: Side, kind: str) -> str:
    """The FEN letter for a kind of piece. Kinds are lower case."""
    return kind.upper() if side is Side.FIRST else kind


def put(board: str, square: int, piece: str) -> str:
    return board[:square] + piece + board[square + 1 :]


def moved(board: str, origin: int, target: int) -> str:
    board = board[:target] + board[origin] + board[target + 1 :]
    return board[:origin] + EMPTY + board[origin + 1 :]


class Grid:
    def __init__(self, files: int, ranks: int, first_rank: int) -> None:
        self.files = files
        self.ranks = ranks
        self.squares = range(files * ranks)
        self.names = [
            f"{ascii_lowercase[self.file(square)]}{self.rank(square) + first_rank}"
            for square in self.squares
        ]
        self.moves = [[origin + target for target in self.names] for origin in self.names]
        self.by_name = {name: square for square, name in enumerate(self.names)}

    def file(self, square: int) -> int:
        return square % self.files

    def rank(self, square: int) -> int:
        return square // self.files

    def seen_by(self, side: Side, square: int) -> int:
        """The matching square in the first player's half: the ranks mirrored for the second."""
        if side is Side.FIRST:
            return square
        return (self.ranks - 1 - self.rank(square)) * self.files + self.file(square)

    def ends(self, move: str) -> tuple[int, int]:
        """The origin and target of a well-formed move."""
        return self.by_name[move[:2]], self.by_name[move[2:4]]

    def ray(self, square: int, step: Step) -> list[int]:
        """The squares reached by repeating a step up to the edge."""
        file, rank = self.file(square) + step[0], self.rank(square) + step[1]
        if not (0 <= file < self.files and 0 <= rank < self.ranks):
            return []
        neighbour = rank * self.files + file
        return [neighbour, *self.ray(neighbour, step)]

    def rays(self, steps: Iterable[Step]) -> list[list[list[int]]]:
        """For each square, its rays in the given directions."""
        return [[ray for step in steps if (ray := self.ray(at, step))] for at in self.squares]

    def neighbours(self, steps: Iterable[Step]) -> list[list[int]]:
        """For each square, the squares one step away."""
        return [[ray[0] for ray in rays] for rays in self.rays(steps)]
