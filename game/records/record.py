"""A game as it is written down. It is stored as JSON, so a new field needs a default."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec import Struct

from game.rules import PASS, Position, Refusal

NULL_MOVE = PASS
MAX_PLIES = 10_000  # in one game, with its variations
MAX_NESTING = 100
MAX_COMMENT = 100_000  # characters


class Ply(Struct, omit_defaults=True):
    move: str  # as written in a raw game, and as coordinates in a record
    comment: str = ""
    comment_before: str = ""  # only at the start of a line
    glyphs: list[int] = []  # PGN's NAGs: 1 is "!", 2 is "?"
    variations: list[list["Ply"]] = []  # played instead of this move


class NumberedPly(Ply):
    """A move in a raw game, with the number that was written before it."""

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
class RawGame:
    """A game as a file gives it, before anyone knows its rules or its notation."""

    tags: dict[str, str] = field(default_factory=dict)
    plies: list[Ply] = field(default_factory=list)
    comment: str = ""
    result: str | None = None
    problems: list[Refusal] = field(default_factory=list)
    left_out: list[list[str]] = field(default_factory=list)  # moves that may have come next


class Problem(NamedTuple):
    refusal: Refusal
    move: str = ""  # with its number, such as "12... Nf9"
    file: str = ""  # inside a zip


class Reading(NamedTuple):
    """One game of a file. A line with a wrong move is kept up to that move."""

    number: int  # from 1
    record: Record | None
    problems: list[Problem]


def position_after(position: Position, move: str) -> Position:
    return position.passed() if move == NULL_MOVE else position.after(move)


def joined(*comments: str) -> str:
    return " ".join(" ".join(comments).split())


def quoted(moves: list[str]) -> str:
    """The first few, for a message."""
    return " ".join(moves[:4]) + " …" * (len(moves) > 4)


def paragraphs(text: str) -> str:
    """A comment with its line breaks, and with no spare space or second empty line."""
    if text.isprintable():  # the quick way, for one line
        return joined(text)
    return re.sub(r"\n{3,}", "\n\n", "\n".join(map(joined, text.splitlines()))).strip()


def every_ply(line: list[Ply]) -> Iterator[Ply]:
    for ply in line:
        yield ply
        for variation in ply.variations:
            yield from every_ply(variation)
