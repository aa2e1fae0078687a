from flask import Blueprint, Response

from kyquan.accounts.sessions import signed_in_caller, viewer
from kyquan.challenges import answers, lists
from kyquan.challenges.views import Invitee
from kyquan.classes import privacy
from kyquan.play import timekeeper
from kyquan.web.wire import reply

blueprint = Blueprint("challenges", __name__)


@blueprint.app_template_global()
def invitee_of(game_id: str) -> Invitee | None:
    """For the waiting room, which anyone with a teacher's link can open."""
    invitee = lists.invitee_of(game_id)
    return invitee if invitee and privacy.may_see_person(invitee.id, viewer()) else None


@blueprint.get("/api/me")
def agenda() -> Response:
    return reply(lists.agenda(signed_in_caller()))


@blueprint.get("/api/challenges")
def waiting() -> Response:
    return reply(lists.of(signed_in_caller()))


@blueprint.post("/api/challenges/<game_id>/accept")
def accept(game_id: str) -> Response:
    return reply(answers.accept(game_id, signed_in_caller(), timekeeper.now()))


@blueprint.post("/api/challenges/<challenge_id>/close")
def close(challenge_id: str) -> Response:
    """Not a `game_id`, so that `turn_down` decides who gets past a class's guard."""
    answers.turn_down(challenge_id, signed_in_caller(), timekeeper.now())
    return reply()
