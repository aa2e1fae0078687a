from flask import Blueprint, Response, render_template

from kyquan.accounts.sessions import caller, renew, signed_in_caller, viewer
from kyquan.lobby import pairing, views
from kyquan.play import timekeeper
from kyquan.web.payloads import asked_page, json_body
from kyquan.web.wire import reply

blueprint = Blueprint("lobby", __name__)


@blueprint.get("/")
def home() -> str:
    renew()
    now = timekeeper.now_for_reading()
    lists = {"lobby": views.lists(now, caller()), "mine": views.own_games(viewer(), now)}
    return render_template("lobby/home.html", lists=lists, most=views.MOST_GAMES)


@blueprint.get("/api/my-games")
def own_games() -> Response:
    return reply(views.own_games(viewer(), timekeeper.now_for_reading()))


@blueprint.get("/api/my-turn")
def my_turn() -> Response:
    return reply(views.my_turn(viewer()))


@blueprint.get("/watch")
def watch() -> str:
    page, size = asked_page(), views.MOST_GAMES
    found = views.live_games(
        timekeeper.now_for_reading(), caller(), skipped=(page - 1) * size, most=size + 1
    )
    return render_template(
        "lobby/watch.html", games=found[:size], page=page, has_more=len(found) > size
    )


@blueprint.post("/api/pairing")
def pair() -> Response:
    return reply(
        pairing.pair(signed_in_caller(), json_body(pairing.PairingRequest), timekeeper.now())
    )
