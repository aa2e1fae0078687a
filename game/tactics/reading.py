"""Reads puzzles from Lichess's CSV format, or from records that have a FEN and a solution."""

import csv
import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import IO, NamedTuple

from game.catalog import GAMES, VARIANTS, rules_for_fen
from game.records.encoding import lines_of
from game.records.reading import read_games
from game.records.record import NULL_MOVE, Problem, Reading, Record
from game.rules import Refusal, Side
from game.tactics.difficulty import first_rating
from game.tactics.puzzle import Puzzle, is_mate
from game.tactics.shipped import Entry
from game.tactics.themes import themes_of

MAX_RATING = 4000
_LICHESS_COLUMNS = ["puzzleid", "fen", "moves", "rating", "ratingdeviation"]
_LINES_TO_RECOGNISE = 30
_ARCHIVES = (b"\x28\xb5\x2f\xfd", b"\x50\x2a\x4d\x18", b"\x1f\x8b", b"PK\x03\x04", b"BZh")
_WINNERS = {"1-0": Side.FIRST, "0-1": Side.SECOND}


class Row(NamedTuple):
    unit: str  # "line" or "game"
    number: int  # from 1
    found: Entry | Problem


class _Layout(NamedTuple):
    skipped: int  # lines before the first puzzle
    delimiter: str
    columns: list[str]


def read_puzzles(file: IO[bytes]) -> Iterator[Row]:
    """Each puzzle of a seekable file, or what is wrong with it. Only a file that cannot be read
    any further raises a Refusal."""
    if file.read(4).startswith(_ARCHIVES):
        raise Refusal("compressed-file")
    if layout := _csv_layout(file):
        for number, line in islice(enumerate(lines_of(file), 1), layout.skipped, None):
            if line.strip(f'" {layout.delimiter}\t'):
                yield Row("line", number, _caught(partial(_from_csv, line, layout)))
    else:
        file.seek(0)
        for reading in read_games(file):
            yield Row("game", reading.number, _caught(partial(_from_reading, reading)))


def _caught(read: Callable[[], Entry | Problem]) -> Entry | Problem:
    try:
        return read()
    except Refusal as refusal:
        return Problem(refusal, str(refusal.details.get("move", ""))[:40])


def _csv_layout(file: IO[bytes]) -> _Layout | None:
    for index, line in enumerate(islice(lines_of(file), _LINES_TO_RECOGNISE)):
        for delimiter in ",;\t|":
            names = [re.sub(r'[\s_"]', "", cell).lower() for cell in line.split(delimiter)]
            if {"fen", "moves"} <= set(names):
                return _Layout(index + 1, delimiter, names)
            # Lichess's older files, and any slice of a newer one, have no heading.
            if len(names) > 2 and re.fullmatch(r"(\w+/){7,9}[\w-]+", names[1]):
                return _Layout(index, delimiter, _LICHESS_COLUMNS)
    return None


def _from_csv(line: str, layout: _Layout) -> Entry:
    """A line is read alone, so that a stray quote cannot swallow those after it."""
    try:
        cells = next(csv.reader([line], delimiter=layout.delimiter, skipinitialspace=True))
    except csv.Error as error:
        raise Refusal("damaged-file") from error
    row = dict(zip(layout.columns, map(str.strip, cells), strict=False))
    fen, moves = row.get("fen"), row.get("moves", "").lower().split()
    if not (fen and moves):
        raise Refusal("no-fen-or-solution")
    game = rules_for_fen(fen).name
    entry = _entry(Puzzle(game, fen, moves[0], tuple(moves[1:])), _number(row.get("rating")))
    return entry._replace(deviation=_number(row.get("ratingdeviation")) or entry.deviation)


def _number(text: str | None) -> int | None:
    """A spreadsheet may have written 1500 as 1,500 or 1500.0."""
    if not text:
        return None
    written = re.fullmatch(r"([0-9]{1,4}|[0-9]\D[0-9]{3})([.,][0-9]{1,2})?", text)
    if not written or not 1 <= (number := int(re.sub(r"\D", "", written[1]))) <= MAX_RATING:
        raise Refusal("puzzle-rating", text=text[:40], most=MAX_RATING)
    return number


def _from_reading(reading: Reading) -> Entry | Problem:
    if reading.problems or reading.record is None:
        return reading.problems[0]
    record = reading.record
    moves = [ply.move for ply in record.plies]
    if record.start_fen == GAMES[record.game].start_fen or not moves or NULL_MOVE in moves:
        raise Refusal("no-fen-or-solution")
    lead_in = moves.pop(0) if _opponent_begins(record) else ""
    if len(moves) % 2 == 0:
        moves = moves[:-1]  # the defender's last reply
    return _entry(Puzzle(record.game, record.start_fen, lead_in, tuple(moves)))


def _opponent_begins(record: Record) -> bool:
    """The solver is whoever mates, or else wins, or else moves first."""
    rules = GAMES[record.game]
    position = start = rules.parse_fen(record.start_fen)
    for ply in record.plies:
        position = position.after(ply.move)
    winner = position.turn.other if is_mate(rules, position) else _WINNERS.get(record.result)
    return winner is start.turn.other


def _entry(puzzle: Puzzle, rating: int | None = None) -> Entry:
    if not VARIANTS[puzzle.game].has_puzzles:
        raise Refusal("game-without-puzzles")
    puzzle.check()
    themes = themes_of(puzzle)
    return Entry(puzzle, rating or first_rating(puzzle, themes), themes)
