"""A game as it is written down. It is stored as JSON, so a new field needs a default."""

from dataclasses import dataclass, field
from typing import NamedTuple

from game.rules import Position, Refusal

NULL_MOVE = "0000"
MAX_PLIES = 10_000  # in one game, with its variations
MAX_NESTING = 100


@dataclass(slots=True)
class Ply:
    move: str  # as written in a draft, and as coordinates in a record
    comment: str = ""
    comment_before: str = ""  # only at the start of a line
    glyphs: list[int] = field(default_factory=list)  # PGN's NAGs: 1 is "!", 2 is "?"
    variations: list[list["Ply"]] = field(default_factory=list)  # played instead of this move


@dataclass(slots=True)
class NumberedPly(Ply):
    """A move in a draft, with the number that was written before it."""

    number: int = 0


@dataclass(slots=True)
class Record:
    game: str
    start_fen: str
    plies: list[Ply]
    result: str = "*"
    tags: dict[str, str] = field(default_factory=dict)
    comment: str = ""


@dataclass(slots=True)
class Draft:
    """A game as a file gives it, before anyone knows its rules or its notation."""

    tags: dict[str, str] = field(default_factory=dict)
    plies: list[Ply] = field(default_factory=list)
    comment: str = ""
    result: str | None = None
    problems: list[Refusal] = field(default_factory=list)


class Fault(NamedTuple):
    refusal: Refusal
    move: str = ""  # with its number, such as "12... Nf9"


class Reading(NamedTuple):
    """One game of a file. A line with a wrong move is kept up to that move."""

    number: int  # from 1
    record: Record | None
    faults: list[Fault]


def position_after(position: Position, move: str) -> Position:
    return position.passed() if move == NULL_MOVE else position.after(move)


def joined(*comments: str) -> str:
    return " ".join(" ".join(comments).split())
