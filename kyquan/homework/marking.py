"""Hears what pupils do anywhere on the site, and marks the tasks that it answers."""

from typing import Any

import msgspec
import sqlalchemy as sa

from game.match.match import Match
from kyquan.classes.tables import classes
from kyquan.computer.signals import HintGiven
from kyquan.db import database
from kyquan.homework import marks, store, tasks
from kyquan.homework.marks import Mark
from kyquan.homework.tables import assignment_marks, assignment_tasks, assignment_tries, assignments
from kyquan.homework.views import StarsNews
from kyquan.lessons.signals import Happening, Kind, Tried
from kyquan.play import timekeeper
from kyquan.play.signals import GameFinished
from kyquan.play.store import StoredGame
from kyquan.realtime import channels

MOST_TRIES = 6  # kept for a task: the first, and the latest
_MOST_LESSON_MOVES = 30


class Try(msgspec.Struct, omit_defaults=True):
    what: Happening
    at: int
    moves: str = ""
    game_id: str | None = None


def hear_practice(tried: Tried) -> None:
    if tried.user.class_id:
        moves = tried.moves[:_MOST_LESSON_MOVES] if tried.kind == "lesson" else tried.moves
        made = Try(tried.what, timekeeper.now(), " ".join(moves))
        with database.write(tried.user.lock) as connection:
            earned = _mark(connection, tried.user.id, (tried.game, tried.kind, tried.ref), made)
        if earned:
            stars = marks.tally(store.all_marks_of(tried.user)).stars
            channels.tell_person(tried.user.id, "stars", StarsNews(earned, stars))


def hear_hint(given: HintGiven) -> None:
    if given.user.class_id and (task := _task_for(given.game)):
        made = Try("hinted", timekeeper.now(), game_id=given.game.id)
        with database.write(given.user.lock) as connection:
            _mark(connection, given.user.id, task, made)


def hear_game(finished: GameFinished) -> None:
    game, match = finished.game, finished.game.match
    if not (match.computer_side and match.outcome) or match.outcome.is_void:
        return
    side = match.computer_side.other
    if (task := _task_for(game)) and (user_id := match.user_id(side)):
        happened: list[Happening] = ["hinted"] if _had_takeback(match) else []
        happened.append("solved" if match.outcome.winner is side else "failed")
        for what in happened:
            _mark(finished.connection, user_id, task, Try(what, finished.now, game_id=game.id))


def _task_for(game: StoredGame) -> tuple[str, Kind, str] | None:
    """Only a whole game on level terms counts."""
    match = game.match
    seat = match.seats[match.computer_side] if match.computer_side else None
    if seat and match.line.start_fen == game.rules.start_fen:
        return game.rules.name, "game", str(seat.level)
    return None


def _had_takeback(match: Match) -> bool:
    return match.step > len(match.line.moves)


def _mark(connection: sa.Connection, user_id: int, task: tuple[str, Kind, str], made: Try) -> int:
    """Returns the stars that it earns. The caller holds the pupil's lock."""
    game, kind, ref = task
    earned = 0
    query = (
        store.set_to(user_id)
        .add_columns(assignment_tasks.c.number)
        .join(assignment_tasks, assignment_tasks.c.assignment_id == assignments.c.id)
        .join(classes, (classes.c.id == assignments.c.class_id) & ~classes.c.is_archived)
        .where(assignments.c.game == game)
        .where(assignment_tasks.c.kind == kind, assignment_tasks.c.ref == ref)
        .with_for_update(read=True, of=assignments)
    )
    # An assignment holds a task only once, so no two of these rows share their marks.
    for row in connection.execute(query).all():
        letters = list(row.marks or Mark.UNTRIED * row.size)
        before = Mark(letters[row.number - 1])
        if before in (*marks.STARS, Mark.GIVEN_UP):
            continue
        is_strict = tasks.has_one_answer(kind, ref)
        letters[row.number - 1] = mark = marks.after(before, made.what, has_one_answer=is_strict)
        earned += marks.STARS.get(mark, 0)
        key = {"assignment_id": row.id, "user_id": user_id}
        _save(connection, assignment_marks, key, {"marks": "".join(letters)})
        key["number"] = row.number
        kept = tries_at(connection, key)
        if made.what == "hinted" and kept and kept[-1].what == "hinted":
            continue
        first, *later = *kept, made
        text = msgspec.json.encode([first, *later[1 - MOST_TRIES :]]).decode()
        _save(connection, assignment_tries, key, {"tries": text})
    return earned


def tries_at(connection: sa.Connection, key: dict[str, Any]) -> list[Try]:
    text = connection.scalar(sa.select(assignment_tries.c.tries).filter_by(**key))
    return msgspec.json.decode(text or "[]", type=list[Try])


def _save(
    connection: sa.Connection, table: sa.Table, key: dict[str, Any], values: dict[str, str]
) -> None:
    if not connection.execute(table.update().filter_by(**key), values).rowcount:
        connection.execute(table.insert(), key | values)
