"""A course's list of steps, the page of each exercise, and what that page asks."""

from collections.abc import Sequence

from flask import Blueprint, Response, render_template
from flask_babel import gettext as _

from kyquan.accounts.sessions import caller
from kyquan.course import playing
from kyquan.course.syllabus import SYLLABUSES
from kyquan.feature import publish
from kyquan.lessons import progress
from kyquan.lessons.signals import Happening, Tried
from kyquan.web.payloads import json_body
from kyquan.web.wire import reply

blueprint = Blueprint("course", __name__)

_GAME = f"<any({', '.join(SYLLABUSES)}):game>"


@blueprint.app_context_processor
def _games_with_a_course() -> dict[str, object]:
    return {"COURSE_GAMES": list(SYLLABUSES)}


@blueprint.get("/course")
@blueprint.get(f"/course/{_GAME}")
def contents(game: str = next(iter(SYLLABUSES))) -> str:
    syllabus, done = SYLLABUSES[game], _done(game)
    return render_template(
        "course/contents.html",
        game=game,
        syllabus=syllabus,
        done=done,
        next_ref=next((ref for ref in syllabus.exercises if ref not in done), None),
    )


@blueprint.get(f"/course/{_GAME}/<name>/<int:number>")
def exercise_page(game: str, name: str, number: int) -> str:
    syllabus, ref = SYLLABUSES[game], f"{name}/{number}"
    step, exercise = syllabus.find(ref)
    following = syllabus.after(ref)
    return playing.page(
        exercise,
        f"course/{game}/{ref}",
        heading=_(step.title),
        text=_(step.text),
        list_path=f"/course/{game}#{name}",
        onward=f"/course/{game}/{following}" if following else f"/course/{game}",
        ref=ref,
        siblings=syllabus.refs[name],
        done=_done(game),
    )


@blueprint.post(f"/api/course/{_GAME}/<name>/<int:number>")
def play(game: str, name: str, number: int) -> Response:
    user, ref = caller(), f"{name}/{number}"

    def tell(what: Happening, moves: Sequence[str]) -> None:
        if what == "solved":
            progress.record(user, (_shelf(game), ref))
        if user:
            publish(Tried(user, game, "step", ref, what, moves))

    return reply(playing.answer(SYLLABUSES[game].find(ref)[1], json_body(playing.Turn), tell))


def _done(game: str) -> set[str]:
    return set(progress.done(caller(), _shelf(game))) & SYLLABUSES[game].exercises.keys()


def _shelf(game: str) -> str:
    """Progress is kept with that of the rules, under another name."""
    return f"{game} course"
