"""Saving and loading puzzles."""

import hashlib
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

import sqlalchemy as sa

from game.rules import Refusal
from game.tactics import shipped
from game.tactics.puzzle import Puzzle
from game.tactics.shipped import Entry
from kyquan.accounts.users import User
from kyquan.db import database
from kyquan.puzzles.tables import loaded_files, missed_wins, puzzles, shelves
from kyquan.work import pool

ANY_THEME = ""
_LONGEST_MATE_ASKED = 3  # of a missed win

ALL_PUZZLES = sa.select(puzzles, *missed_wins.c["user_id", "game_id", "record_id", "ply"])
ALL_PUZZLES = ALL_PUZZLES.select_from(puzzles.outerjoin(missed_wins))


class StoredPuzzle(NamedTuple):
    id: str
    puzzle: Puzzle
    themes: list[str]
    rating: int
    plays: int
    # Where its owner missed it: in a game or in a record. A public puzzle has neither.
    game_id: str | None
    record_id: int | None
    ply: int | None

    @property
    def is_personal(self) -> bool:
        return self.ply is not None


def load(puzzle_id: str, user: User | None) -> StoredPuzzle:
    with database.read() as connection:
        row = connection.execute(ALL_PUZZLES.where(puzzles.c.id == puzzle_id)).first()
    if row is None or row.user_id not in (None, user and user.id):
        raise Refusal("puzzle-not-found")
    return from_row(row)


def from_row(row: sa.Row[Any]) -> StoredPuzzle:
    solution, themes = tuple(row.solution.split()), row.themes.split()
    puzzle = Puzzle(row.game, row.fen, row.lead_in, solution, tuple(row.also_good.split()))
    # A review shows that a line wins, but not that its later moves are the only ones.
    if row.user_id and not 0 < puzzle.mate_in <= _LONGEST_MATE_ASKED:
        puzzle = replace(puzzle, is_first_move_enough=True)
    origin = row.game_id or None, row.record_id, row.ply
    return StoredPuzzle(row.id, puzzle, themes, round(row.rating), row.plays, *origin)


def as_row(puzzle_id: str, entry: Entry) -> dict[str, Any]:
    puzzle = entry.puzzle
    return {
        "id": puzzle_id,
        "game": puzzle.game,
        "fen": puzzle.fen,
        "lead_in": puzzle.lead_in,
        "solution": " ".join(puzzle.solution),
        "also_good": " ".join(puzzle.also_good),
        "themes": " ".join(entry.themes),
        "rating": entry.rating,
        "deviation": entry.deviation,
        "plays": 0,
    }


def add(entries: Iterable[Entry]) -> int:
    """Publish some hundreds of puzzles in one short transaction. Returns how many were new."""
    by_id: dict[str, Entry] = {}
    for entry in entries:
        by_id.setdefault(entry.puzzle.key(), entry)
    with database.write("puzzles") as connection:
        for known in connection.scalars(sa.select(puzzles.c.id).where(puzzles.c.id.in_(by_id))):
            del by_id[known]
        places = [
            {"puzzle_id": key, "theme": theme, "game": entry.puzzle.game, "rating": entry.rating}
            for key, entry in by_id.items()
            for theme in (ANY_THEME, *entry.themes)
        ]
        if by_id:
            connection.execute(puzzles.insert(), [as_row(*item) for item in by_id.items()])
            connection.execute(shelves.insert(), places)
    return len(by_id)


def add_shipped(game: str) -> None:
    """Load a game's shipped file, unless this database has had that very file."""
    is_loaded = sa.select(loaded_files).filter_by(digest=_digest(game))
    with database.read() as connection:
        if connection.scalar(is_loaded):
            return
    pool.run(_add_file, game)
    with database.write("puzzles") as connection:
        if not connection.scalar(is_loaded):
            connection.execute(loaded_files.insert(), {"digest": _digest(game)})


def _add_file(game: str) -> None:
    entries = list(shipped.entries(game))
    for start in range(0, len(entries), 100):
        add(entries[start : start + 100])
        database.give_way()


@cache
def _digest(game: str) -> str:
    return hashlib.sha256(shipped.file_of(game).read_bytes()).hexdigest()
