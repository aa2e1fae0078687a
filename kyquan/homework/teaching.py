"""What a teacher does: choosing tasks, setting them, and seeing how they went."""

from datetime import date, timedelta
from typing import Annotated

from flask import Blueprint, Response, render_template, request
from flask_babel import gettext as _
from msgspec import Meta, Struct, field

from game.rules import Refusal
from kyquan.accounts.sessions import caller, signed_in_caller
from kyquan.archive import collections, quota
from kyquan.classes import membership
from kyquan.classes.guards import taught, teachers_page
from kyquan.classes.signals import ListingTabs, Tab
from kyquan.classes.views import labels
from kyquan.course.syllabus import SYLLABUSES
from kyquan.db import database
from kyquan.homework import exports, progress, store, tasks, tries, wishes
from kyquan.homework.store import Assignment
from kyquan.homework.tables import assignments
from kyquan.homework.tasks import MOST_TASKS, Task
from kyquan.homework.views import Drafts, HomeworkNews, HomeworkSet
from kyquan.lessons.routes import COURSES
from kyquan.play import timekeeper
from kyquan.puzzles import choosing
from kyquan.puzzles import store as puzzles
from kyquan.puzzles.words import theme_names
from kyquan.web.attachments import attachment
from kyquan.web.forwarding import in_pool
from kyquan.web.i18n import local_date
from kyquan.web.payloads import asked_page, json_body, one_line
from kyquan.web.sheet_files import as_csv, as_xlsx
from kyquan.web.wire import reply

blueprint = Blueprint("teaching", __name__)

_USUAL_TIME = timedelta(days=7)

Title = Annotated[str, Meta(max_length=80)]


class NewHomework(wishes.PuzzleWish, kw_only=True):
    """`count` puzzles are chosen, and follow any `tasks`."""

    tasks: Annotated[list[Task], Meta(max_length=MOST_TASKS)] = field(default_factory=list)
    title: Title = ""
    due: date | None = None
    pupils: Annotated[list[int], Meta(min_length=1, max_length=1000)] | None = None
    key: Title = ""  # the same request with the same key is carried out once


class Change(Struct):
    title: Title | None = None
    due: date | None = None


def add_tab(listing: ListingTabs) -> None:
    listing.tabs.append(Tab(30, _("Homework"), f"/classes/{listing.group.id}/homework"))


@blueprint.get("/homework/new")
def compose() -> str:
    user, themes = caller(), {}
    for game in tasks.GAMES_SET:
        puzzles.add_shipped(game)
        names = theme_names(game)
        themes[game] = {theme: names[theme] for theme in choosing.stocked_themes(game)}
    taught = (
        [each for each in membership.taught_by(user.id) if not each.is_archived] if user else []
    )
    return render_template(
        "homework/compose.html",
        themes=themes,
        courses=COURSES,
        syllabuses=SYLLABUSES,
        taught={each: labels(each.id) for each in taught},
        collections=collections.listed(collections.readable_by(user)),
        due=local_date(timekeeper.wall_time()) + _USUAL_TIME,
        most=MOST_TASKS,
    )


@blueprint.post("/api/homework/drafts")
@in_pool
def drafts() -> Response:
    wish = json_body(wishes.Wish)
    tasks.check_game(wish.game)
    if wish.class_id is not None:
        taught(wish.class_id)
    return reply(Drafts(wishes.drafts_for(wish)))


@blueprint.post("/api/classes/<class_id>/homework")
@in_pool
def set_homework(class_id: str) -> Response:
    group = taught(class_id, to_change=True)
    asked, now = json_body(NewHomework), timekeeper.now()
    tasks.check_game(asked.game)
    chosen = list({(task.kind, task.ref): task for task in asked.tasks}.values())
    if not 1 <= len(chosen) + asked.count <= MOST_TASKS:
        raise Refusal("task-count", most=MOST_TASKS)
    chosen += wishes.puzzle_tasks(asked, group.id, chosen)
    assignment = Assignment(
        id=store.id_for(group, request.get_data()) if asked.key else store.new_id(),
        class_id=group.id,
        game=asked.game,
        title=one_line(asked.title),
        due=(asked.due or local_date(now) + _USUAL_TIME).isoformat(),
        created_at=now,
        is_for_all=asked.pupils is None,
        size=len(chosen),
    )
    with_topics = [(task, tasks.checked_topics(asked.game, task)) for task in chosen]
    quota.spend_on(signed_in_caller(), with_topics, request.remote_addr)
    store.add(group, assignment, with_topics, asked.pupils or ())
    membership.tell_pupils(group.id, "homework", HomeworkNews())
    stored = store.tasks_of([assignment])[assignment.id]
    return reply(HomeworkSet(assignment.id, [task.ref for task in stored if task.kind == "puzzle"]))


@blueprint.post("/api/homework/<assignment_id>")
def change(assignment_id: str) -> Response:
    assignment, asked = own_assignment(assignment_id, to_change=True), json_body(Change)
    title = assignment.title if asked.title is None else one_line(asked.title)
    store.change(assignment, title, asked.due.isoformat() if asked.due else assignment.due)
    membership.tell_pupils(assignment.class_id, "homework", HomeworkNews())
    return reply()


@blueprint.post("/api/homework/<assignment_id>/delete")
def delete(assignment_id: str) -> Response:
    assignment = own_assignment(assignment_id, to_change=True)
    with database.write() as connection:
        store.delete(connection, assignments.c.id == assignment.id)
    membership.tell_pupils(assignment.class_id, "homework", HomeworkNews())
    return reply()


@blueprint.get("/classes/<class_id>/homework")
@in_pool
@teachers_page
def grid(class_id: str) -> str:
    group, page = taught(class_id), asked_page()
    return render_template(
        "homework/grid.html",
        group=group,
        page=page,
        progress=progress.of_class(group.id, page),
        mark_names=exports.mark_names(),
    )


@blueprint.get("/api/classes/<class_id>/progress")
@in_pool
def class_progress(class_id: str) -> Response:
    group = taught(class_id)
    return reply(progress.of_class(group.id, asked_page()))


@blueprint.get("/api/homework/<assignment_id>/<int:number>/pupils/<int:pupil_id>")
@in_pool
def pupil_work(assignment_id: str, number: int, pupil_id: int) -> Response:
    assignment = own_assignment(assignment_id)
    if pupil_id not in {each.id for each in membership.pupils_of(assignment.class_id)}:
        raise Refusal("pupil-not-found")
    return reply(tries.of_pupil(assignment, number, pupil_id))


@blueprint.get("/classes/<class_id>/homework.<any(xlsx, csv):kind>")
@in_pool
def spreadsheet(class_id: str, kind: str) -> Response:
    sheets = exports.sheets(taught(class_id).id)
    content = as_xlsx(sheets) if kind == "xlsx" else as_csv(sheets[0][1])
    return attachment(content, f"homework-{class_id}.{kind}")


def own_assignment(assignment_id: str, *, to_change: bool = False) -> Assignment:
    """An assignment of a class that the caller teaches."""
    user, assignment = signed_in_caller(), store.load(assignment_id)
    membership.require_teacher(assignment.class_id, user, to_change=to_change)
    return assignment
