"""Opening, joining and showing a game."""

from flask import Blueprint, Response, render_template, url_for

from kyquan.accounts.sessions import signed_in_caller, viewer
from kyquan.feature import publish
from kyquan.play import new_game, notes, service, store, timekeeper, views
from kyquan.web.addresses import qr_image, shareable_url
from kyquan.web.payloads import json_body
from kyquan.web.wire import reply

blueprint = Blueprint("play", __name__)


@blueprint.post("/api/games")
def create() -> Response:
    user, now = signed_in_caller(), timekeeper.now()
    if (asked := json_body(new_game.GameRequest)).invitee:
        game_id = publish(new_game.Inviting(user, asked, now)).game_id
    else:
        game_id = new_game.create(user, asked, now)
    return reply(views.state(store.load(game_id), user.id, now))


@blueprint.post("/api/games/<game_id>/join")
def join(game_id: str) -> Response:
    return reply(service.join(game_id, signed_in_caller(), timekeeper.now()))


@blueprint.get("/api/games/<game_id>")
def show(game_id: str) -> Response:
    return reply(_whole_state(game_id))


@blueprint.get("/api/games/<game_id>/notes")
def read_notes(game_id: str) -> Response:
    return reply(views.Notes(notes.read(signed_in_caller(), game_id)))


@blueprint.post("/api/games/<game_id>/notes")
def write_notes(game_id: str) -> Response:
    return reply(views.Notes(notes.write(signed_in_caller(), game_id, json_body(notes.Draft))))


@blueprint.get("/g/<game_id>")
def page(game_id: str) -> str:
    """Also the invitation. It takes no seat, since chat apps fetch a link for its preview."""
    return render_template(
        "play/game.html",
        state=_whole_state(game_id),
        link=_link(game_id),
        longest_note=notes.LONGEST,
    )


@blueprint.get("/g/<game_id>/qr.svg")
def qr_code(game_id: str) -> Response:
    return qr_image(_link(store.load(game_id).id))


def _whole_state(game_id: str) -> views.State:
    now = timekeeper.now_for_reading()
    return views.state(store.load(game_id), viewer(), now, with_history=True)


def _link(game_id: str) -> str:
    return shareable_url(url_for(".page", game_id=game_id))
