"""A page of rules for each game."""

from typing import Annotated

from flask import Blueprint, render_template
from msgspec import Meta, Struct

from game.catalog import GAMES
from game.rules import Refusal
from kyquan.analysis.positions import MoveText
from kyquan.lessons import chess, xiangqi
from kyquan.lessons.lesson import attempt
from kyquan.payloads import Json, json_body

blueprint = Blueprint("lessons", __name__)

COURSES = {"chess": chess.COURSE, "xiangqi": xiangqi.COURSE}


class Attempt(Struct):
    game: str
    lesson: str
    moves: Annotated[list[MoveText], Meta(max_length=500)]


@blueprint.get("/rules")
def index() -> str:
    return render_template("lessons/index.html", courses=COURSES)


@blueprint.get("/rules/<game>")
def course(game: str) -> str:
    if game not in COURSES:
        raise Refusal("not-found")
    starts = {each.name: attempt(GAMES[game], each, []) for each in COURSES[game].lessons}
    return render_template("lessons/course.html", game=game, course=COURSES[game], starts=starts)


@blueprint.post("/api/lessons")
def play() -> Json:
    asked = json_body(Attempt)
    for lesson in COURSES[asked.game].lessons if asked.game in COURSES else ():
        if lesson.name == asked.lesson:
            return attempt(GAMES[asked.game], lesson, asked.moves)
    raise Refusal("not-found")
