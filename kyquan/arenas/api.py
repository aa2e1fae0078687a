"""The JSON routes. Each that changes an arena answers with all of it."""

from flask import Blueprint, Response, request

from game.arena import entries, timing
from game.rules import Refusal
from kyquan.accounts.sessions import signed_in_caller
from kyquan.accounts.users import User
from kyquan.arenas import payloads, service, store, views
from kyquan.classes import privacy
from kyquan.play import timekeeper
from kyquan.web.forwarding import in_pool
from kyquan.web.payloads import json_body
from kyquan.web.wire import reply

blueprint = Blueprint("api", __name__, url_prefix="/api/arenas")


@blueprint.post("")
def create() -> Response:
    organiser = signed_in_caller()
    return _whole(service.create(organiser, json_body(payloads.NewArena).arena(), timekeeper.now()))


@blueprint.get("/<arena_id>")
def show(arena_id: str) -> Response:
    now, stored = timekeeper.now_for_reading(), store.load(arena_id)
    if request.args.get("since") == str(stored.version):
        return Response("null", mimetype="application/json")
    return reply(views.whole(stored, now))


@blueprint.get("/<arena_id>/live")
def top_games(arena_id: str) -> Response:
    return reply(views.top_games(store.load(arena_id).arena))


@blueprint.post("/<arena_id>/join")
def join(arena_id: str) -> Response:
    user = signed_in_caller()
    privacy.check_entry(store.TAG + arena_id, user)
    return _changed(arena_id, lambda arena, time: entries.join(arena, user.id, user.name, time))


@blueprint.post("/<arena_id>/pause")
def pause(arena_id: str) -> Response:
    user = signed_in_caller()
    return _changed(arena_id, lambda arena, time: entries.attend(arena, user.id, "paused", time))


@blueprint.post("/<arena_id>/start")
def start(arena_id: str) -> Response:
    service.start(arena_id, _organiser_of(arena_id), timekeeper.now())
    return _whole(arena_id)


@blueprint.post("/<arena_id>/end")
def end(arena_id: str) -> Response:
    _organiser_of(arena_id)
    return _changed(arena_id, lambda arena, _time: timing.end(arena))


@blueprint.post("/<arena_id>/settings")
def change_settings(arena_id: str) -> Response:
    _organiser_of(arena_id)
    return _changed(arena_id, json_body(payloads.ArenaSettings).applied_to)


@blueprint.post("/<arena_id>/player")
@in_pool
def change_player(arena_id: str) -> Response:
    _organiser_of(arena_id)
    asked = json_body(payloads.PlayerChange)
    changed = _changed(arena_id, asked.applied_to)
    if asked.name is not None:
        service.show_name_in_games(arena_id, asked.player)
    return changed


@blueprint.post("/<arena_id>/delete")
@in_pool
def delete(arena_id: str) -> Response:
    _organiser_of(arena_id)
    service.delete(arena_id, timekeeper.now())
    return reply()


def _organiser_of(arena_id: str) -> User:
    """The caller, who must be that."""
    if (user := signed_in_caller()).id != store.load(arena_id).organiser_id:
        raise Refusal("not-arena-organiser")
    return user


def _changed(arena_id: str, transition: service.Transition) -> Response:
    service.change(arena_id, transition, timekeeper.now())
    return _whole(arena_id)


def _whole(arena_id: str) -> Response:
    now = timekeeper.now_for_reading()
    return reply(views.whole(store.load(arena_id), now))
