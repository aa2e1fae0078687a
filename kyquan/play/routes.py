"""Opening, joining and showing a game."""

from flask import Blueprint, Response, render_template, url_for

import kyquan.play.events  # noqa: F401 (it registers the socket events)
from kyquan.accounts.sessions import guest_logged_in, signed_in_caller
from kyquan.accounts.users import User
from kyquan.addresses import qr_image, shareable_url
from kyquan.payloads import json_body
from kyquan.play import new_game, service, state, store, timekeeper

blueprint = Blueprint("play", __name__)


@blueprint.post("/api/games")
def create() -> state.State:
    user, now = signed_in_caller(), timekeeper.now()
    game_id = new_game.create(user, json_body(new_game.GameRequest), now)
    return state.build(store.load(game_id), now)


@blueprint.post("/api/games/<game_id>/join")
def join(game_id: str) -> state.State:
    return service.join(game_id, signed_in_caller(), timekeeper.now())


@blueprint.get("/api/games/<game_id>")
def show(game_id: str) -> state.State:
    now = timekeeper.now_for_reading()
    return state.build(store.load(game_id), now, with_history=True)


@blueprint.get("/g/<game_id>")
def page(game_id: str) -> str:
    """Also the invitation. It takes no seat, since chat apps fetch a link for its preview."""
    return render_template("play/game.html", state=show(game_id), link=_link(game_id))


@blueprint.get("/g/<game_id>/qr.svg")
def qr_code(game_id: str) -> Response:
    return qr_image(_link(store.load(game_id).id))


def _link(game_id: str) -> str:
    return shareable_url(url_for(".page", game_id=game_id))


@guest_logged_in.connect
def _keep_guest_games(guest: User, account: User) -> None:
    service.hand_over_games(guest, account, timekeeper.now())
