"""Names for the main openings, by position, so that transpositions count.

Each game lists its lines in `openings.txt`, in its own folder.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from game.catalog import VARIANTS
from game.rules import without_counters

Name = dict[str, str]  # by language


@dataclass
class Book:
    names: dict[str, Name] = field(default_factory=dict)
    # A move is listed once for each sound line that goes through it, which favours the main ones.
    sound_moves: dict[str, list[str]] = field(default_factory=dict)


def name_of(game: str, fen: str) -> Name | None:
    return book(game).names.get(without_counters(fen))


def sound_moves(game: str, fen: str) -> list[str]:
    return book(game).sound_moves.get(without_counters(fen), [])


@cache
def book(game: str) -> Book:
    """Raises IllegalMove if a line is wrong."""
    rules, found = VARIANTS[game].rules, Book()
    for name, texts in lines(game) if VARIANTS[game].has_book else ():
        position, moves = rules.parse_fen(rules.start_fen), []
        for text in texts:
            if text != "?":
                moves.append(rules.read_move(position, text, rules.notations[0]))
                rules.check_move(position, moves[-1])
                position = position.after(moves[-1])
        for line in [moves, *([map(rules.mirror, moves)] if rules.mirror else [])]:
            position = rules.parse_fen(rules.start_fen)
            for move in line:
                if "?" not in texts:
                    found.sound_moves.setdefault(without_counters(position.fen), []).append(move)
                position = position.after(move)
            found.names[without_counters(position.fen)] = name
    return found


def lines(game: str) -> Iterator[tuple[Name, list[str]]]:
    family = {"en": "", "vi": ""}
    for row in (Path(__file__).parent / game / "openings.txt").read_text("utf-8").splitlines():
        if not row.startswith("#"):
            english, vietnamese, moves = (part.strip() for part in row.split("|"))
            if row.startswith(" "):
                yield (
                    {"en": f"{family['en']}: {english}", "vi": f"{family['vi']}: {vietnamese}"},
                    moves.split(),
                )
            else:
                family = {"en": english, "vi": vietnamese}
                yield family, moves.split()
