"""The JSON routes. Each that changes a tournament answers with all of it."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps

import sqlalchemy as sa
from flask import Blueprint, Response, request

from game.rules import Refusal
from game.tournament import entries, rounds
from game.tournament.event import Claim, Event, Helper
from kyquan.accounts import users
from kyquan.accounts.sessions import signed_in_caller
from kyquan.accounts.users import User
from kyquan.archive import quota
from kyquan.classes import privacy
from kyquan.play import timekeeper
from kyquan.tournaments import lookups, payloads, service, views
from kyquan.web.forwarding import in_pool
from kyquan.web.payloads import json_body, one_line
from kyquan.web.security import accepts_up_to
from kyquan.web.wire import reply

blueprint = Blueprint("api", __name__, url_prefix="/api/tournaments")

_LONG_LIST_BYTES = 400_000
_TRF_BYTES = 1_000_000


@blueprint.post("")
@accepts_up_to(_LONG_LIST_BYTES)
@in_pool
def create() -> Response:
    return _created(signed_in_caller(), json_body(payloads.NewEvent).event())


@blueprint.post("/import")
@accepts_up_to(_TRF_BYTES)
@in_pool
def import_trf() -> Response:
    return _created(signed_in_caller(), json_body(payloads.Import).event())


def _created(organiser: User, event: Event) -> Response:
    quota.spend_on(organiser, event, request.remote_addr)
    return show(service.create(organiser, event, timekeeper.now()))


@blueprint.get("/<event_id>")
def show(event_id: str) -> Response:
    text = views.as_json(event_id, unless_stamp=request.args.get("since"))
    return Response(text, mimetype="application/json")


@blueprint.get("/<event_id>/live")
def live_games(event_id: str) -> Response:
    return reply(views.live_games(event_id))


@blueprint.get("/<event_id>/tiebreaks/<int:entrant>")
@in_pool
def tiebreak_sums(event_id: str, entrant: int) -> Response:
    return reply(lookups.sums(service.load(event_id).event, entrant))


@blueprint.get("/<event_id>/details")
@in_pool
def details(event_id: str) -> Response:
    _check_organiser(event_id)
    response = reply(lookups.details(service.load(event_id).event))
    response.cache_control.no_store = True
    return response


@blueprint.post("/<event_id>/preview")
@in_pool
def preview(event_id: str) -> Response:
    _check_organiser(event_id)
    asked = json_body(payloads.NextRound)
    return reply(
        lookups.preview(service.load(event_id).event.part(asked.section or 0), asked.pairs)
    )


@blueprint.post("/<event_id>/join")
@in_pool
def join(event_id: str) -> Response:
    user, asked, now = signed_in_caller(), json_body(payloads.Joining), timekeeper.now()
    privacy.check_entry(event_id, user)

    def transition(event: Event, connection: sa.Connection) -> Event:
        rating = service.rating_of(connection, user, event, now)
        if asked.entrant is None:
            return entries.join(event, user.id, user.name, rating, is_namesake=asked.namesake)
        return entries.claim(
            event, Claim(user.id, user.name, asked.entrant, asked.drop_own), rating
        )

    service.change(event_id, transition, now)
    return show(event_id)


def _organisers(path: str) -> Callable[[Callable[[str], None]], None]:
    """Registers a change that only the organiser may make."""

    def register(act: Callable[[str], None]) -> None:
        @blueprint.post(f"/<event_id>/{path}")
        @in_pool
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


def _change_part(event_id: str, section: int, transition: Callable[[Event], Event]) -> None:
    _change(event_id, lambda event: event.with_part(transition(event.part(section))))


@_organisers("rounds")
def begin_round(event_id: str) -> None:
    asked = json_body(payloads.NextRound)
    section = asked.section if asked.pairs is None else asked.section or 0
    service.begin_round(event_id, section, asked.round, asked.pairs, timekeeper.now())


@_organisers("cancel-round")
def cancel_round(event_id: str) -> None:
    asked = json_body(payloads.WhichRound)
    _change_part(event_id, asked.section, lambda part: rounds.cancel(part, asked.round))


@blueprint.post("/<event_id>/results")
@in_pool
def rule(event_id: str) -> Response:
    user_id, stored = signed_in_caller().id, service.load(event_id)
    is_organiser = user_id == stored.organiser_id
    if not (is_organiser or any(each.user_id == user_id for each in stored.event.helpers)):
        raise Refusal("not-organiser")
    asked = json_body(payloads.Ruling)

    def transition(part: Event) -> Event:
        board, own = rounds.board_at(part, asked.round, asked.board), part.place_of(user_id)
        if not is_organiser and own and own.id in (board.first, board.second):
            raise Refusal("own-result")
        return rounds.rule(part, asked.round, asked.board, asked.as_result())

    _change_part(event_id, asked.section, transition)
    return show(event_id)


@_organisers("venue")
def move_board(event_id: str) -> None:
    asked = json_body(payloads.Venue)
    place = asked.round, asked.board
    if asked.on == "screen":
        service.move_to_screen(event_id, asked.section, *place, timekeeper.now())
    else:
        _change_part(event_id, asked.section, lambda part: rounds.off_screen(part, *place))


@_organisers("sections")
def arrange_sections(event_id: str) -> None:
    _change(event_id, json_body(payloads.Sections).applied_to)


@_organisers("helpers")
def change_helpers(event_id: str) -> None:
    asked, added = json_body(payloads.HelperChange), []
    if asked.add is not None:
        name = one_line(asked.add)
        added = [Helper(each.id, each.name) for each in users.accounts_called(name)]
        if len(added) != 1:
            raise Refusal("helper-not-found", name=name)

    def transition(event: Event) -> Event:
        gone = {asked.remove, *(each.user_id for each in added)}
        helpers = (*(each for each in event.helpers if each.user_id not in gone), *added)
        if len(helpers) > payloads.MOST_HELPERS:
            raise Refusal("too-many-helpers", most=payloads.MOST_HELPERS)
        return replace(event, helpers=helpers)

    _change(event_id, transition)


@_organisers("players")
@accepts_up_to(_LONG_LIST_BYTES)
def add_players(event_id: str) -> None:
    asked = json_body(payloads.Players)
    people = asked.listed()
    quota.spend_on(signed_in_caller(), people, request.remote_addr)
    _change(event_id, lambda event: entries.add_list(event, people, asked.key))


@_organisers("player")
def change_player(event_id: str) -> None:
    _change(event_id, json_body(payloads.PlayerChange).applied_to)


@_organisers("claims")
def judge_claim(event_id: str) -> None:
    asked, now = json_body(payloads.Verdict), timekeeper.now()

    def transition(event: Event, connection: sa.Connection) -> Event:
        if not asked.granted:
            return entries.decline(event, asked.user_id)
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
@in_pool
def delete(event_id: str) -> Response:
    _check_organiser(event_id)
    service.delete(event_id, timekeeper.now())
    return reply()
