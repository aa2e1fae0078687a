"""The JSON routes. Each that changes a tournament answers with all of it."""

from collections.abc import Callable
from functools import wraps

import sqlalchemy as sa
from flask import Blueprint, Response, request

from game.rules import Refusal
from game.tournament import entries, name_list, rounds
from game.tournament.event import Claim, Event
from kyquan.accounts import users
from kyquan.accounts.sessions import signed_in_caller
from kyquan.payloads import Json, json_body, one_line
from kyquan.play import timekeeper
from kyquan.security import accepts_up_to
from kyquan.tournaments import payloads, service, views

blueprint = Blueprint("api", __name__, url_prefix="/api/tournaments")

_LONG_LIST_BYTES = 400_000


@blueprint.post("")
@accepts_up_to(_LONG_LIST_BYTES)
def create() -> Response:
    organiser = signed_in_caller()
    return show(service.create(organiser, json_body(payloads.NewEvent).event(), timekeeper.now()))


@blueprint.post("/name-list")
@accepts_up_to(_LONG_LIST_BYTES)
def read_names() -> Json:
    """Changes nothing, so that the organiser sees what a pasted list will add."""
    signed_in_caller()
    names = map(one_line, name_list.names_in(json_body(payloads.PastedList).text))
    return {"players": list(filter(None, names))}


@blueprint.get("/<event_id>")
def show(event_id: str) -> Response:
    text = views.as_json(event_id, unless_stamp=request.args.get("since"))
    return Response(text, mimetype="application/json")


@blueprint.get("/<event_id>/live")
def live_games(event_id: str) -> Json:
    return {"games": views.live_games(event_id)}


@blueprint.post("/<event_id>/join")
def join(event_id: str) -> Response:
    user, asked, now = signed_in_caller(), json_body(payloads.Joining), timekeeper.now()

    def transition(event: Event, connection: sa.Connection) -> Event:
        rating = service.rating_of(connection, user, event, now)
        if asked.entrant is None:
            return entries.join(event, user.id, user.name, rating, is_namesake=asked.namesake)
        return entries.claim(event, Claim(user.id, user.name, asked.entrant), rating)

    service.change(event_id, transition, now)
    return show(event_id)


def _organisers(path: str) -> Callable[[Callable[[str], None]], None]:
    """Registers a change that only the organiser may make."""

    def register(act: Callable[[str], None]) -> None:
        @blueprint.post(f"/<event_id>/{path}")
        @wraps(act)
        def checked(event_id: str) -> Response:
            _check_organiser(event_id)
            act(event_id)
            return show(event_id)

    return register


def _check_organiser(event_id: str) -> None:
    if signed_in_caller().id != service.load(event_id).organiser_id:
        raise Refusal("not-organiser")


def _change(event_id: str, transition: Callable[[Event], Event]) -> None:
    service.change(event_id, lambda event, _connection: transition(event), timekeeper.now())


@_organisers("rounds")
def begin_round(event_id: str) -> None:
    service.begin_round(event_id, json_body(payloads.NextRound).round, timekeeper.now())


@_organisers("cancel-round")
def cancel_round(event_id: str) -> None:
    asked = json_body(payloads.WhichRound)
    _change(event_id, lambda event: rounds.cancel(event, asked.round))


@_organisers("results")
def rule(event_id: str) -> None:
    asked = json_body(payloads.Ruling)
    _change(event_id, lambda event: rounds.rule(event, asked.round, asked.board, asked.as_result()))


@_organisers("venue")
def move_board(event_id: str) -> None:
    asked = json_body(payloads.Venue)
    if asked.on == "screen":
        service.move_to_screen(event_id, asked.round, asked.board, timekeeper.now())
    else:
        _change(event_id, lambda event: rounds.to_wood(event, asked.round, asked.board))


@_organisers("players")
@accepts_up_to(_LONG_LIST_BYTES)
def add_players(event_id: str) -> None:
    names = [payloads.player_name(each) for each in json_body(payloads.Players).players]
    _change(event_id, lambda event: entries.add(event, names))


@_organisers("player")
def change_player(event_id: str) -> None:
    _change(event_id, json_body(payloads.PlayerChange).applied_to)


@_organisers("claims")
def judge_claim(event_id: str) -> None:
    asked, now = json_body(payloads.Verdict), timekeeper.now()

    def transition(event: Event, connection: sa.Connection) -> Event:
        if not asked.granted:
            return entries.without_claim(event, asked.user_id)
        is_open = (asked.user_id, asked.entrant) in ((c.user_id, c.entrant) for c in event.claims)
        if not (is_open and (user := users.find(asked.user_id))):
            raise Refusal("no-claim")
        rating = service.rating_of(connection, user, event, now)
        return entries.give(event, asked.entrant, user.id, rating)

    service.change(event_id, transition, now)


@_organisers("settings")
def change_settings(event_id: str) -> None:
    _change(event_id, json_body(payloads.SettingsChange).applied_to)


@blueprint.post("/<event_id>/delete")
def delete(event_id: str) -> Json:
    _check_organiser(event_id)
    service.delete(event_id, timekeeper.now())
    return {}
