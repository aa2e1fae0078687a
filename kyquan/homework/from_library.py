"""Finds the exercises among a collection's records."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile

from game.catalog import GAMES
from game.line import Line
from game.records.packing import unpack
from game.records.record import NULL_MOVE, Record
from game.rules import Outcome, Refusal
from kyquan.accounts.users import User
from kyquan.archive import store
from kyquan.course.exercise import Exercise
from kyquan.library import search

MOST_READ = 1000  # records, from the start of a collection
_MOST_PLIES = 19  # ten moves to find


def exercises(user: User | None, collection_id: int, game: str) -> Iterator[Exercise]:
    """In the collection's order. One whose record has no moves has no solution yet."""
    ids = search.all_of(user, search.Search(collection=collection_id, game=game))[:MOST_READ]
    for rows in store.rows_of(user, ids):
        for row in rows:
            with suppress(Refusal):  # it is damaged, or cannot be played
                if (record := unpack(row.packed)).game == game and _is_set_up(record):
                    yield _exercise(record)


def _is_set_up(record: Record) -> bool:
    return not GAMES[record.game].is_usual_start(record.start_fen)


def _exercise(record: Record) -> Exercise:
    rules = GAMES[record.game]
    start = Line.starting_at(rules.set_up(record.start_fen))
    if isinstance(rules.judge(start.recent), Outcome):
        raise Refusal("nothing-to-play")
    played = (ply.move for ply in record.plies[:_MOST_PLIES])
    moves = tuple(takewhile(lambda move: move != NULL_MOVE, played))
    if len(moves) % 2 == 0:
        moves = moves[:-1]  # the learner has the last word
    exercise = Exercise(record.game, "line", start.fen, moves)
    if moves:
        exercise.check()
    return exercise
