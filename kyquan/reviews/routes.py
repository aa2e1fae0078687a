"""Starting a review of a game or a record, reading it, trying its mistakes again and keeping it."""

from dataclasses import replace
from functools import partial
from typing import Annotated

from flask import Blueprint, Response, render_template, request
from msgspec import Meta, Struct

from game.grading.grades import grade, try_instead
from game.grading.survey import Opinion, Survey
from game.line import Line
from game.rules import Refusal, Side
from kyquan.accounts.sessions import caller, signed_in_caller, viewer
from kyquan.archive import played
from kyquan.archive import store as records
from kyquan.archive.routes import RECORD_PATH
from kyquan.computer.service import best_lines
from kyquan.db import database
from kyquan.play import timekeeper
from kyquan.play.views import state
from kyquan.reviews import findings, store, subjects, views, work
from kyquan.reviews.subjects import OfGame, Subject
from kyquan.web import rate_limits
from kyquan.web.addresses import shareable_url
from kyquan.web.forwarding import in_pool
from kyquan.web.payloads import json_body
from kyquan.web.wire import reply

blueprint = Blueprint("reviews", __name__)

_OF_GAME = "/api/games/<game_id>/review"
_OF_RECORD = "/api/records/<id:record_id>/review"
_SECOND_TRY_MS = 1500  # its nodes end it sooner


class Attempt(Struct):
    move: Annotated[str, Meta(max_length=20)]


class Saving(Struct):
    notation: str | None = None  # for a move that has to stand in a comment


class Claim(Struct):
    side: Side


@blueprint.get("/g/<game_id>/review")
@in_pool
def page(game_id: str) -> str:
    """Its script asks for the review, since chat apps fetch a link for its preview."""
    subject = subjects.game(game_id)
    shown = state(subject.game, None, timekeeper.now_for_reading(), with_history=True)
    return _page(subject, state=shown)


@blueprint.get(f"{RECORD_PATH}/review")
@in_pool
def record_page(record_id: int) -> str:
    subject = subjects.record(record_id)
    is_own = records.open_record(caller(), record_id).collection.user_id == viewer()
    return _page(subject, state=views.reviewed_record(subject, caller()), is_own=is_own)


def _page(subject: Subject, **values: object) -> str:
    review = store.find(subject.key)
    report = review and _with_draft(subject, review)
    return render_template(
        "reviews/review.html", review=report, record_id=subject.record_id, **values
    )


@blueprint.post(_OF_GAME)
@blueprint.post(_OF_RECORD)
@in_pool
def start(game_id: str = "", record_id: int = 0) -> Response:
    user, subject = signed_in_caller(), subjects.asked_for(game_id, record_id)
    if (known := store.find(subject.key)) is None or known.has_failed:
        rate_limits.spend("review", user.id)
        store.ask(subject, user.id, timekeeper.now())
    return reply(views.report(subject, _review_of(subject)))


@blueprint.get(_OF_GAME)
@blueprint.get(_OF_RECORD)
@in_pool
def show(game_id: str = "", record_id: int = 0) -> Response:
    subject = subjects.asked_for(game_id, record_id)
    report = _with_draft if request.args.get("draft") == "1" else views.report
    return reply(report(subject, _review_of(subject)))


@blueprint.get(f"{_OF_GAME}/<int:ply>")
@blueprint.get(f"{_OF_RECORD}/<int:ply>")
@in_pool
def lines(ply: int, game_id: str = "", record_id: int = 0) -> Response:
    subject = subjects.asked_for(game_id, record_id)
    return reply(views.lines(_survey_with_mistake(subject, ply, takes_draft=True), ply))


@blueprint.post(f"{_OF_GAME}/<int:ply>")
@blueprint.post(f"{_OF_RECORD}/<int:ply>")
@in_pool
def try_again(ply: int, game_id: str = "", record_id: int = 0) -> Response:
    user, move = signed_in_caller(), json_body(Attempt).move
    survey = _survey_with_mistake(subjects.asked_for(game_id, record_id), ply)
    rules = survey.rules
    rules.check_choice(rules.parse_fen(survey.lines[ply].fen), move)
    rate_limits.spend("second-try", user.id)

    is_good, answer = try_instead(survey, ply, move, partial(_search, rules.name))
    return reply(
        views.SecondTry(is_good, views.steps(survey, ply, [move, answer] if answer else [move]))
    )


@blueprint.post(f"{_OF_GAME}/save")
@blueprint.post(f"{_OF_RECORD}/save")
@in_pool
def save(game_id: str = "", record_id: int = 0) -> Response:
    """Into the caller's own record. Anything else is copied to their library."""
    user, subject = signed_in_caller(), subjects.asked_for(game_id, record_id)
    notation = json_body(Saving).notation or subject.rules.notations[0]
    subject.rules.check_notation(notation)
    if isinstance(subject, OfGame):
        record = played.record_of(subject.game, user.id, shareable_url(""))
    else:
        record = subject.record
    annotated = findings.annotated(record, _finished(subject).survey(subject), notation)
    if record_id and records.replace(user, record_id, records.revision_of(record), annotated):
        return reply(views.Kept(record_id, is_copy=False))
    return reply(views.Kept(records.add_unless_known(user, annotated)[0], is_copy=True))


@blueprint.post(f"{_OF_RECORD}/puzzles")
@in_pool
def take_puzzles(record_id: int) -> Response:
    """A record need not name its players as the site does, so the caller says who they were."""
    user, subject, side = signed_in_caller(), subjects.record(record_id), json_body(Claim).side
    wins = [win for win in _finished(subject).wins if win.side is side]
    with database.write(user.lock) as connection:
        work.give_puzzles(connection, subject, user.id, wins)
    return reply()


def _search(game: str, line: Line, nodes: int, width: int) -> list[Opinion]:
    found = best_lines(game, line, milliseconds=_SECOND_TRY_MS, nodes=nodes, width=width)
    return [Opinion(each.score, each.moves) for each in found]


def _with_draft(subject: Subject, review: store.Review) -> views.ReviewProgress:
    """While it is being refined, the report is of what is known so far."""
    progress = views.report(subject, review)
    if review.is_done or review.percent < store.DRAFT_PERCENT:
        return progress
    draft = views.report(subject, replace(review, is_done=True))
    draft.done, draft.failed, draft.percent = False, progress.failed, progress.percent
    draft.held = progress.held
    return draft


def _review_of(subject: Subject) -> store.Review:
    if (review := store.find(subject.key)) is None:
        raise Refusal("no-review")
    return review


def _finished(subject: Subject) -> store.Review:
    if not (review := _review_of(subject)).is_done:
        raise Refusal("review-not-done")
    return review


def _survey_with_mistake(subject: Subject, ply: int, *, takes_draft: bool = False) -> Survey:
    review = _review_of(subject)
    is_draft = takes_draft and store.DRAFT_PERCENT <= review.percent < 100
    if (review.is_done or is_draft) and ply < len(subject.lines) - 1:
        survey = review.survey(subject)
        if is_draft or grade(survey, ply).label:  # a page may show a mark that has since gone
            return survey
    raise Refusal("no-such-fault")
