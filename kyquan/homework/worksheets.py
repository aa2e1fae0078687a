"""Positions on paper, with the answers on a page of their own."""

from collections.abc import Sequence
from typing import Annotated

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue
from msgspec import Meta, Struct

from game.catalog import GAMES
from game.rules import Refusal
from kyquan.accounts.sessions import caller
from kyquan.course.playing import replayed
from kyquan.homework import progress, store, tasks, teaching
from kyquan.homework.tasks import MOST_TASKS, Task
from kyquan.web.forwarding import in_pool
from kyquan.web.payloads import from_json, one_line

blueprint = Blueprint("worksheets", __name__)


class Chosen(Struct):
    game: str
    tasks: Annotated[list[Task], Meta(max_length=MOST_TASKS)]
    title: teaching.Title = ""


@blueprint.route("/worksheet", methods=["GET", "POST"])
@in_pool
def of_chosen() -> ResponseReturnValue:
    if request.method != "POST":  # as after a change of language
        return redirect("/homework/new")
    chosen = from_json(request.form.get("chosen", "").encode(), Chosen)
    tasks.check_game(chosen.game)
    for task in chosen.tasks:
        tasks.checked_topics(chosen.game, task)
    return _worksheet(chosen.game, one_line(chosen.title), chosen.tasks)


@blueprint.get("/homework/<assignment_id>/worksheet")
@in_pool
def of_assignment(assignment_id: str) -> str:
    assignment = teaching.own_assignment(assignment_id)
    listed = store.tasks_of([assignment])[assignment.id]
    return _worksheet(assignment.game, progress.title_of(assignment), listed)


def _worksheet(game: str, title: str, listed: Sequence[Task]) -> str:
    """Tasks keep their numbers, so that the paper matches the grid."""
    numbered = enumerate((tasks.problem_of(game, task) for task in listed), 1)
    problems = {number: problem for number, problem in numbered if problem.answer}
    if not problems:
        raise Refusal("nothing-to-print")
    user = caller()
    answers = {
        number: [step.position.written for step in replayed(GAMES[game], each.fen, each.answer)]
        for number, each in problems.items()
        if not (user and user.class_id)
    }
    return render_template(
        "homework/worksheet.html",
        game=game,
        title=title,
        problems=problems,
        turns={number: GAMES[game].parse_fen(each.fen).turn for number, each in problems.items()},
        answers=answers,
        left_out=len(listed) - len(problems),
    )
