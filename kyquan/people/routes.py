from typing import Annotated

from flask import Blueprint, Response, render_template, request
from msgspec import Meta, Struct

from kyquan.accounts.sessions import signed_in_caller, viewer
from kyquan.people import directory, relations
from kyquan.people.views import Relation
from kyquan.web import rate_limits
from kyquan.web.payloads import convert, json_body
from kyquan.web.wire import reply

blueprint = Blueprint("people", __name__)


class Search(Struct):
    q: Annotated[str, Meta(max_length=100)] = ""


class Relating(Struct):
    relation: Relation


class Hiding(Struct):
    hidden: bool


@blueprint.get("/people")
def page() -> str:
    return render_template("people/people.html", company=directory.company(viewer()))


@blueprint.get("/api/people")
def search() -> Response:
    asked = convert(request.args.to_dict(), Search)
    rate_limits.spend("search", viewer() or request.remote_addr)
    return reply(directory.search(viewer(), asked.q))


@blueprint.get("/api/people/here")
def here() -> Response:
    return reply(directory.here(viewer()))


@blueprint.get("/api/people/mine")
def company() -> Response:
    return reply(directory.company(viewer()))


@blueprint.post("/api/people/<id:user_id>")
def relate(user_id: int) -> Response:
    user, asked = signed_in_caller(), json_body(Relating)
    relations.relate(user, directory.find(user_id, user.id), asked.relation)
    return reply(*directory.describe(user.id, [user_id]))


@blueprint.post("/api/me")
def hide() -> Response:
    directory.set_hidden(signed_in_caller(), is_hidden=json_body(Hiding).hidden)
    return reply()
