"""A page of rules for each game."""

from importlib import import_module
from typing import Annotated

from flask import Blueprint, Response, render_template
from msgspec import Meta, Struct

from game.catalog import GAMES, VARIANTS
from game.rules import Refusal
from kyquan.accounts.sessions import caller
from kyquan.analysis.positions import MoveText
from kyquan.feature import publish
from kyquan.lessons import progress
from kyquan.lessons.lesson import attempt
from kyquan.lessons.signals import Happening, Tried
from kyquan.web.forwarding import in_pool
from kyquan.web.payloads import json_body
from kyquan.web.wire import reply

blueprint = Blueprint("lessons", __name__)

COURSES = {
    game: import_module(f"kyquan.lessons.{game}").COURSE
    for game, variant in VARIANTS.items()
    if variant.has_lessons
}


class Attempt(Struct):
    game: str
    lesson: str
    moves: Annotated[list[MoveText], Meta(max_length=500)]
    hinted: bool = False


@blueprint.get("/rules")
def index() -> str:
    return render_template("lessons/index.html", courses=COURSES)


@blueprint.get("/rules/<game>")
def course(game: str) -> str:
    if game not in COURSES:
        raise Refusal("not-found")
    starts = {each.name: attempt(GAMES[game], each, []) for each in COURSES[game].lessons}
    return render_template(
        "lessons/course.html",
        game=game,
        course=COURSES[game],
        starts=starts,
        done=progress.done(caller(), game),
    )


@blueprint.post("/api/lessons")
@in_pool
def play() -> Response:
    asked = json_body(Attempt)
    for lesson in COURSES[asked.game].lessons if asked.game in COURSES else ():
        if lesson.name == asked.lesson:
            made = attempt(GAMES[asked.game], lesson, asked.moves)
            if made.status == "done":
                progress.record(caller(), (asked.game, lesson.name))
            if made.status != "open":
                _tell(asked, "solved" if made.status == "done" else "failed")
            return reply(made)
    raise Refusal("not-found")


def _tell(asked: Attempt, ending: Happening) -> None:
    if user := caller():
        tried = Tried(user, asked.game, "lesson", asked.lesson, ending, asked.moves)
        if asked.hinted:
            publish(tried._replace(what="hinted", moves=[]))
        publish(tried)
