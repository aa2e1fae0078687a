"""Turns what a teacher asks for into tasks. Nothing is stored."""

from dataclasses import replace
from typing import Annotated, Literal
from urllib.parse import urlencode

import sqlalchemy as sa
from flask_babel import gettext as _
from msgspec import Meta, Struct

from game.catalog import GAMES
from game.line import Line
from game.rules import Outcome, Refusal
from kyquan.accounts.sessions import caller
from kyquan.analysis.positions import Fen, MoveText
from kyquan.computer.process import MATE
from kyquan.course import opponent
from kyquan.course.exercise import Exercise, Goal
from kyquan.course.syllabus import SYLLABUSES
from kyquan.db import database
from kyquan.homework import from_library, tasks
from kyquan.homework.tables import assignment_tasks, assignments
from kyquan.homework.tasks import MOST_TASKS, Task
from kyquan.homework.views import Draft
from kyquan.lessons.signals import Kind
from kyquan.puzzles import choosing
from kyquan.puzzles import store as puzzles
from kyquan.puzzles.words import theme_names
from kyquan.web.payloads import Id

MOST_PLIES = 39  # of a position's answer
_CLEARLY = 150  # hundredths of a pawn


class PuzzleWish(Struct, kw_only=True):
    game: str
    theme: str = ""
    rating: Annotated[int, Meta(ge=1, le=4000)] = 1000
    count: Annotated[int, Meta(ge=0, le=MOST_TASKS)] = 0


class Wish(PuzzleWish, kw_only=True):
    kind: Literal[Kind, "collection"]
    collection: Id | None = None
    name: Annotated[str, Meta(max_length=40)] = ""  # of a lesson or a step, or a level
    fen: Fen = ""
    goal: Goal = "mate"
    moves: Annotated[list[MoveText], Meta(max_length=MOST_PLIES)] = []
    chosen: Annotated[list[Task], Meta(max_length=MOST_TASKS)] = []  # already
    class_id: str | None = None


def drafts_for(wish: Wish) -> list[Draft]:
    game, doubt = wish.game, ""
    if wish.kind == "collection":
        return [_draft(game, Task("position", each.text), why) for each, why in _collected(wish)]
    if wish.kind == "puzzle":
        found = puzzle_tasks(wish, wish.class_id, wish.chosen)
    elif wish.kind == "position":
        exercise, doubt = _own_position(wish)
        found = [Task("position", exercise.text)]
    elif wish.kind == "step" and wish.name in SYLLABUSES[game].steps:
        found = [Task("step", ref) for ref in SYLLABUSES[game].refs[wish.name]]
    else:
        found = [Task(wish.kind, wish.name)]
    return [_draft(game, task, doubt) for task in found]


def puzzle_tasks(wish: PuzzleWish, class_id: str | None, chosen: list[Task]) -> list[Task]:
    """Those that the class has had before come only when there are no others."""
    if wish.theme and wish.theme not in theme_names(wish.game):
        raise Refusal("unknown-task")
    puzzles.add_shipped(wish.game)
    taken = [task.ref for task in chosen]
    shelf = (wish.game, wish.theme, wish.rating)
    found = choosing.several(*shelf, wish.count, taken, _had(class_id, "puzzle"))
    found += choosing.several(*shelf, wish.count - len(found), taken + found)
    if len(found) < wish.count:
        raise Refusal("too-few-puzzles", count=len(found))
    return [Task("puzzle", each, wish.theme) for each in found]


def _had(class_id: str | None, kind: Kind) -> sa.Select[str]:
    query = sa.select(assignment_tasks.c.ref).join(assignments)
    return query.where(assignments.c.class_id == class_id, assignment_tasks.c.kind == kind)


def _collected(wish: Wish) -> list[tuple[Exercise, str]]:
    """A collection's next positions. Those that the class has had come after the others."""
    if wish.collection is None or not wish.count:
        raise Refusal("bad-request", cause="collection, count")
    with database.read() as connection:
        had = {_fen_in(ref) for ref in connection.scalars(_had(wish.class_id, "position"))}
    seen = {_fen_in(task.ref) for task in wish.chosen if task.kind == "position"}
    fresh, old = list[Exercise](), list[Exercise]()
    for each in from_library.exercises(caller(), wish.collection, wish.game):
        if each.fen not in seen:
            seen.add(each.fen)
            (old if each.fen in had else fresh).append(each)
        if len(fresh) == wish.count:
            break
    if not (found := [*fresh, *old][: wish.count]):
        raise Refusal("no-positions-left")
    return [(each, "") if each.solution else _answered(each, None) for each in found]


def _fen_in(ref: str) -> str:
    return ref.partition(";")[2].partition(";")[0]


def _own_position(wish: Wish) -> tuple[Exercise, str]:
    """Its answer is the teacher's, or else the engine's."""
    rules = GAMES[wish.game]
    start = Line.starting_at(rules.records.set_up(wish.fen))
    exercise = Exercise(wish.game, wish.goal, start.fen, tuple(wish.moves))
    if wish.goal == "line":
        return exercise, ""
    if isinstance(rules.judge(start.recent), Outcome):
        raise Refusal("nothing-to-play")
    return _answered(exercise, wish.goal)


def _answered(exercise: Exercise, goal: Goal | None) -> tuple[Exercise, str]:
    """With the engine's answer, and its doubt. With no goal given, it is to win or to hold."""
    best = opponent.best_line(exercise.game, exercise.line(), opponent.ADVICE_NODES)
    exercise = replace(exercise, goal=goal or ("mate" if best.score > _CLEARLY else "draw"))
    moves = best.moves[: MOST_PLIES if best.score > MATE - MOST_PLIES else 7]
    is_sound = best.score > (-_CLEARLY if exercise.goal == "draw" else _CLEARLY)
    doubt = "" if is_sound else _("The computer does not see how to do this.")
    return replace(exercise, solution=_playable(exercise, moves)), doubt


def _playable(exercise: Exercise, moves: tuple[str, ...]) -> tuple[str, ...]:
    """An engine's line may run on past a draw by rule."""
    for length in range(len(moves) - 1 + len(moves) % 2, 1, -2):
        try:
            replace(exercise, solution=moves[:length]).check()
        except Refusal:
            continue
        return moves[:length]
    return moves[:1]


def _draft(game: str, task: Task, doubt: str) -> Draft:
    tasks.checked_topics(game, task)
    problem = tasks.problem_of(game, task)
    own_page = f"/homework/try?{urlencode({'game': game, 'kind': task.kind, 'ref': task.ref})}"
    return Draft(
        task=task,
        label=tasks.label(game, task),
        fen=problem.fen,
        aim=problem.aim,
        path=tasks.usual_page(game, task) or own_page,
        doubt=doubt,
    )
