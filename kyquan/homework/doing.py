"""What a pupil sees of their homework, and the pages of the tasks that have none elsewhere."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Annotated
from urllib.parse import urlencode

from flask import Blueprint, Response, redirect, render_template, request
from flask.typing import ResponseReturnValue
from msgspec import Meta, Struct
from msgspec.structs import asdict

from game.rules import Refusal
from kyquan.accounts.sessions import caller, signed_in_caller
from kyquan.accounts.users import User
from kyquan.classes import membership
from kyquan.course import playing
from kyquan.course.exercise import Exercise
from kyquan.feature import publish
from kyquan.homework import exports, marks, progress, store, tasks
from kyquan.homework.marks import TO_DO
from kyquan.homework.store import Assignment
from kyquan.homework.tables import assignments
from kyquan.homework.tasks import Task
from kyquan.homework.views import OwnAssignment, OwnHomework
from kyquan.lessons.signals import Happening, Tried
from kyquan.play import timekeeper
from kyquan.web.i18n import local_date
from kyquan.web.payloads import asked_page, convert, json_body
from kyquan.web.wire import reply

blueprint = Blueprint("doing", __name__)

_PAGE_SIZE = 10
_NAGS_FOR = timedelta(days=14)  # after its date, on the home page


class After(Struct):
    after: Annotated[int, Meta(ge=0, le=tasks.MOST_TASKS)] = 0


class Trial(Task, kw_only=True):
    game: str


@blueprint.app_template_global()
def own_homework() -> OwnHomework | None:
    """For the home page. Only a pupil has any."""
    user = caller()
    return _overview(user) if user and user.class_id else None


def _overview(user: User) -> OwnHomework:
    since = local_date(timekeeper.wall_time()) - _NAGS_FOR
    group, waiting = membership.find(user.class_id), []
    if group and not group.is_archived:
        for each, letters in reversed(store.of_pupil(user, assignments.c.due >= since.isoformat())):
            if (done := sum(mark not in TO_DO for mark in letters)) < each.size:
                title = progress.title_of(each)
                waiting.append(OwnAssignment(each.id, title, each.due, done, each.size))
    return OwnHomework(marks.tally(store.all_marks_of(user)).stars, waiting)


@blueprint.get("/api/homework")
def overview() -> Response:
    return reply(_overview(signed_in_caller()))


@blueprint.get("/homework")
def own_list() -> ResponseReturnValue:
    user, page = caller(), asked_page()
    if not (user and user.class_id):
        return redirect("/homework/new")
    rest = store.of_pupil(user)[(page - 1) * _PAGE_SIZE :]
    shown = rest[:_PAGE_SIZE]
    views = progress.views_of([each for each, _letters in shown])
    return render_template(
        "homework/own.html",
        listed=[(view, letters) for view, (_each, letters) in zip(views, shown, strict=True)],
        stars=marks.tally(store.all_marks_of(user)).stars,
        stars_for=marks.STARS,
        mark_names=exports.mark_names(),
        page=page,
        has_more=len(rest) > _PAGE_SIZE,
    )


@blueprint.get("/homework/<assignment_id>")
def to_list(assignment_id: str) -> ResponseReturnValue:
    return redirect(_list_of(_visible(assignment_id)[0]))


@blueprint.get("/homework/<assignment_id>/next")
def next_task(assignment_id: str) -> ResponseReturnValue:
    """The next that is still to do, or else the list. A teacher is led through them all."""
    assignment, letters = _visible(assignment_id)
    after = convert(request.args.to_dict(), After, from_text=True).after
    for number, mark in enumerate(letters, 1):
        if number > after and mark in TO_DO:
            return redirect(f"/homework/{assignment.id}/{number}")
    return redirect(_list_of(assignment))


@blueprint.get("/homework/<assignment_id>/<int:number>")
def task_page(assignment_id: str, number: int) -> ResponseReturnValue:
    assignment, _letters = _visible(assignment_id)
    game, task = assignment.game, store.task_in(assignment, number)
    query = f"?homework={assignment.id}-{number}"
    if page := tasks.usual_page(game, task, query):
        return redirect(page)
    if request.args.get("homework") is None:
        return redirect(request.path + query)
    onward = f"/homework/{assignment.id}/next?after={number}"
    context = {"text": assignment.title, "list_path": _list_of(assignment), "onward": onward}
    return _own_page(game, task, f"homework/{assignment.id}/{number}", **context)


@blueprint.post("/api/homework/<assignment_id>/<int:number>")
def play(assignment_id: str, number: int) -> Response:
    assignment, _letters = _visible(assignment_id)
    game, task = assignment.game, store.task_in(assignment, number)

    def tell(what: Happening, moves: Sequence[str]) -> None:
        publish(Tried(signed_in_caller(), game, task.kind, task.ref, what, moves))

    return reply(playing.answer(_exercise(game, task), json_body(playing.Turn), tell))


@blueprint.get("/homework/try")
def trial_page() -> str:
    """A position or a game that has not been set yet."""
    trial, back = _trial(), "/homework/new"
    endpoint = f"homework/try?{urlencode(asdict(trial))}"
    return _own_page(trial.game, trial, endpoint, text="", list_path=back, onward=back)


@blueprint.post("/api/homework/try")
def play_trial() -> Response:
    trial, turn = _trial(), json_body(playing.Turn)
    return reply(playing.answer(_exercise(trial.game, trial), turn, lambda _what, _moves: None))


def _trial() -> Trial:
    trial = convert(request.args.to_dict(), Trial)
    tasks.check_game(trial.game)
    tasks.checked_topics(trial.game, trial)
    return trial


def _own_page(game: str, task: Task, endpoint: str, **context: str) -> str:
    context["heading"] = tasks.label(game, task)
    if task.kind == "game":
        return render_template("homework/game.html", game=game, level=task.ref, **context)
    return playing.page(_exercise(game, task), endpoint, **context)


def _exercise(game: str, task: Task) -> Exercise:
    if task.kind != "position":
        raise Refusal("homework-not-found")
    return Exercise.from_text(game, task.ref)


def _visible(assignment_id: str) -> tuple[Assignment, str]:
    """With the caller's marks. It must have been set to them, or be of a class that they teach."""
    user, assignment = signed_in_caller(), store.load(assignment_id)
    if own := store.of_pupil(user, assignments.c.id == assignment.id):
        return own[0]
    if not membership.teaches(user.id, assignment.class_id):
        raise Refusal("homework-not-found")
    return assignment, marks.Mark.UNTRIED * assignment.size


def _list_of(assignment: Assignment) -> str:
    if signed_in_caller().class_id:
        return f"/homework#{assignment.id}"
    return f"/classes/{assignment.class_id}/homework"
