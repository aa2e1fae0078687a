"""Imports a file of puzzles, a batch at a time."""

from collections import Counter
from collections.abc import Callable
from itertools import islice
from typing import IO

from game.records.record import Problem
from game.tactics.reading import Row, read_puzzles
from game.tactics.shipped import Entry
from kyquan.db import database
from kyquan.puzzles import store
from kyquan.web.refusals import explain

# Checking a batch takes far longer than saving it, so a running server seldom waits to write.
_BATCH = 200


def import_puzzles(file: IO[bytes], report: Callable[[list[str]], None]) -> Counter[str]:
    """Counts the puzzles `added`, `known` and `bad`. `report` gets each batch's problems."""
    counts: Counter[str] = Counter()
    rows = read_puzzles(file)
    while batch := list(islice(rows, _BATCH)):
        entries = [row.found for row in batch if isinstance(row.found, Entry)]
        problems = [_describe(row, row.found) for row in batch if isinstance(row.found, Problem)]
        database.require_room()
        added = store.add(entries)
        counts.update(added=added, known=len(entries) - added, bad=len(problems))
        report(problems)
    return counts


def _describe(row: Row, problem: Problem) -> str:
    move = f", move {problem.move}" if problem.move else ""
    return f"{row.unit.capitalize()} {row.number}{move}: {explain(problem.refusal)['message']}"
