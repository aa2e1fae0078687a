"""Starting a review, reading it, and trying its faults again."""

from typing import Annotated

from flask import Blueprint, render_template
from msgspec import Meta, Struct

from game.grading.grades import grade, try_instead
from game.grading.survey import Opinion, Survey
from game.line import Line
from game.rules import Refusal
from kyquan import rate_limits
from kyquan.accounts.sessions import caller, signed_in_caller
from kyquan.computer.pool import engine_pool
from kyquan.payloads import Json, json_body
from kyquan.play import state, timekeeper
from kyquan.play import store as games
from kyquan.play.fair_play import refuse_help_during_play
from kyquan.play.store import StoredGame
from kyquan.reviews import refusals, store, views, work

blueprint = Blueprint("reviews", __name__)
refusals.register()

_FAULT = "/api/games/<game_id>/review/<int:ply>"
_PATIENCE_SECONDS = 15


class Attempt(Struct):
    move: Annotated[str, Meta(max_length=20)]


@blueprint.get("/g/<game_id>/review")
def page(game_id: str) -> str:
    """Its script asks for the review, since chat apps fetch a link for its preview."""
    game = _reviewable(game_id)
    review = store.find(game.id)
    return render_template(
        "reviews/review.html",
        state=state.build(game, timekeeper.now_for_reading(), with_history=True),
        review=review and views.report(game, review),
    )


@blueprint.post("/api/games/<game_id>/review")
def start(game_id: str) -> Json:
    user, game = signed_in_caller(), _reviewable(game_id)
    if store.find(game.id) is None:
        rate_limits.spend("review", user.id)
        store.ask(game.id, user.id, timekeeper.now())
    return views.report(game, _review_of(game))


@blueprint.get("/api/games/<game_id>/review")
def show(game_id: str) -> Json:
    game = _reviewable(game_id)
    return views.report(game, _review_of(game))


@blueprint.get(_FAULT)
def lines(game_id: str, ply: int) -> Json:
    return views.lines(_survey_with_fault(game_id, ply), ply)


@blueprint.post(_FAULT)
def try_again(game_id: str, ply: int) -> Json:
    user, move = signed_in_caller(), json_body(Attempt).move
    survey = _survey_with_fault(game_id, ply)
    rules = survey.rules
    rules.check_move(rules.parse_fen(survey.lines[ply].fen), move)
    rate_limits.spend("second-try", user.id)

    def search(line: Line, nodes: int, width: int) -> list[Opinion]:
        with engine_pool("review").borrowed(rules.name, _PATIENCE_SECONDS) as engine:
            return work.search_with(engine)(line, nodes, width)

    is_good, reply = try_instead(survey, ply, move, search)
    return {"good": is_good, "steps": views.steps(survey, ply, [move, reply] if reply else [move])}


def _reviewable(game_id: str) -> StoredGame:
    game = games.load(game_id)
    if game.match.outcome is None:
        raise Refusal("game-not-over")
    if not game.match.line.moves:
        raise Refusal("nothing-to-review")
    refuse_help_during_play(caller())
    return game


def _review_of(game: StoredGame) -> store.Review:
    if (review := store.find(game.id)) is None:
        raise Refusal("no-review")
    return review


def _survey_with_fault(game_id: str, ply: int) -> Survey:
    game = _reviewable(game_id)
    review = _review_of(game)
    if review.is_done and ply < len(game.match.line.moves):
        survey = review.survey(game)
        if grade(survey, ply).label:
            return survey
    raise Refusal("no-such-fault")
