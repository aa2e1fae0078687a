"""What the host's page calls. Every route here is for hosts only."""

import time
from typing import Annotated, Literal

import gevent
from flask import Blueprint, Response, request
from msgspec import UNSET, Meta, Struct, UnsetType
from segno import helpers

from game.rules import Refusal
from kyquan.accounts import connections, hosts, moderation, sessions
from kyquan.accounts.users import User
from kyquan.host import backing_up, joining, overview, people, restoring
from kyquan.host.views import QrCode
from kyquan.web.addresses import qr_data_uri
from kyquan.web.payloads import PageNumber, convert, json_body, one_line
from kyquan.web.wire import reply
from kyquan.work import pool

blueprint = Blueprint("api", __name__, url_prefix="/api/host")
blueprint.before_request(hosts.require_host)

_ID = "<id:number>"
_STOP_AFTER_SECONDS = 0.5  # for the reply to leave


class SiteChange(Struct):
    name: str | UnsetType = UNSET
    registration: bool | UnsetType = UNSET
    address: str | UnsetType | None = UNSET


class Search(Struct):
    q: Annotated[str, Meta(max_length=300)] = ""
    show: Literal["all", "hosts", "banned"] = "all"
    page: PageNumber = 1


class Name(Struct):
    name: str


class Password(Struct):
    password: str


class Switch(Struct):
    on: bool


class Network(Struct):
    name: Annotated[str, Meta(min_length=1, max_length=32)]
    password: Annotated[str, Meta(max_length=64)] = ""


@blueprint.get("")
def state() -> Response:
    return reply(overview.build())


@blueprint.post("/site")
def change_site() -> Response:
    asked = json_body(SiteChange)
    if asked.name is not UNSET:
        overview.name_site(asked.name)
    if asked.registration is not UNSET:
        moderation.set_registration(is_open=asked.registration)
    if asked.address is not UNSET:
        joining.pick(asked.address)
    return reply(overview.build())


@blueprint.post("/wifi")
def wifi_code() -> Response:
    """For the poster. Nothing is stored."""
    asked = json_body(Network)
    name, password = (
        each.encode(errors="replace").decode() for each in (asked.name, asked.password)
    )
    network = helpers.make_wifi_data(name, password or None, "WPA" if password else None)
    return reply(QrCode(qr_data_uri(network)))


@blueprint.post("/lock")
def lock() -> Response:
    hosts.give_up_pass()
    return reply()


@blueprint.post("/stop")
def stop() -> Response:
    if not (stop_server := overview.way_to_stop()):
        raise Refusal("cannot-stop")
    gevent.spawn_later(_STOP_AFTER_SECONDS, stop_server)
    return reply()


@blueprint.get("/people")
def find_people() -> Response:
    asked = convert(request.args.to_dict(), Search, from_text=True)
    return reply(pool.run(people.search, asked.q, asked.show, asked.page))


@blueprint.post(f"/people/{_ID}/name")
def rename(number: int) -> Response:
    moderation.rename(people.find(number), json_body(Name).name)
    return reply()


@blueprint.post(f"/people/{_ID}/password")
def reset_password(number: int) -> Response:
    user = people.find(number) if hosts.has_pass() else _someone_else(number)
    moderation.reset_password(user, json_body(Password).password)
    connections.end_revoked(user)
    return reply()


@blueprint.post(f"/people/{_ID}/ban")
def ban(number: int) -> Response:
    moderation.set_banned(user := _someone_else(number), is_banned=json_body(Switch).on)
    connections.end_revoked(user)
    return reply()


@blueprint.post(f"/people/{_ID}/host")
def make_host(number: int) -> Response:
    user = people.find(number) if hosts.has_pass() else _someone_else(number)
    moderation.set_host(user, is_host=json_body(Switch).on)
    return reply()


@blueprint.post(f"/people/{_ID}/delete")
def delete(number: int) -> Response:
    pool.run(moderation.delete, user := _someone_else(number))
    connections.end_revoked(user)
    return reply()


def _someone_else(number: int) -> User:
    """So that a slip does not lock the host out."""
    if number == sessions.viewer():
        raise Refusal("not-on-yourself")
    return people.find(number)


@blueprint.get("/messages")
def find_messages() -> Response:
    asked = convert(request.args.to_dict(), Search, from_text=True)
    return reply(pool.run(people.messages, one_line(asked.q), asked.page, sessions.viewer()))


@blueprint.post(f"/messages/{_ID}/delete")
def remove_message(number: int) -> Response:
    people.remove_message(number)
    return reply()


@blueprint.post("/backups")
def back_up() -> Response:
    file = backing_up.make("manual", time.time())
    return reply(overview.shelved(backing_up.find(file.name)))


@blueprint.get("/backups/<name>")
def contents(name: str) -> Response:
    if not restoring.is_offered():
        raise Refusal("cannot-restore")
    return reply(restoring.contents(backing_up.find(name).file))


@blueprint.post("/backups/<name>/restore")
def restore(name: str) -> Response:
    restoring.restore(backing_up.find(name).file)
    return reply()
