"""The puzzles that come with the app: a text file for each game, written by tools.puzzles.ship."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from game.tactics.puzzle import Puzzle

_HEADING = "# FEN; the opponent's move, then the solution; first rating; themes\n"


class Entry(NamedTuple):
    """A puzzle as a collection lists it."""

    puzzle: Puzzle
    rating: int
    themes: tuple[str, ...]
    deviation: int = 200  # of the rating


def file_of(game: str) -> Path:
    return Path(__file__).with_name(f"{game}.txt")


@cache
def entries(game: str) -> tuple[Entry, ...]:
    found = []
    for line in file_of(game).read_text(encoding="utf-8").splitlines()[1:]:
        fen, moves, rating, themes = line.split(";")
        lead_in, *solution = moves.split()
        puzzle = Puzzle(game, fen, lead_in, tuple(solution))
        found.append(Entry(puzzle, int(rating), tuple(themes.split())))
    return tuple(found)


def as_text(collection: Iterable[Entry]) -> str:
    return _HEADING + "".join(
        f"{puzzle.fen};{puzzle.lead_in} {' '.join(puzzle.solution)};{rating};{' '.join(themes)}\n"
        for puzzle, rating, themes, _ in collection
    )
