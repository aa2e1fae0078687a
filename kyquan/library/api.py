"""The library's API."""

from pathlib import PurePosixPath
from typing import Annotated, TypeVar

from flask import Blueprint, Response, request
from flask_babel import gettext as _
from msgspec import Meta, Struct

from kyquan.accounts.sessions import caller, signed_in_caller
from kyquan.archive import collections, trash
from kyquan.db import database
from kyquan.library import explorer, imports, listing, organising, search, views, work
from kyquan.web.forwarding import in_pool, in_pool_for_long
from kyquan.web.payloads import Id, convert, json_body
from kyquan.web.security import accepts_up_to, takes_a_file
from kyquan.web.wire import reply

blueprint = Blueprint("api", __name__, url_prefix="/api")

T = TypeVar("T")

MAX_UPLOAD_MB = 50
ID = "<id:key>"
_MESSAGES_IN_A_LIST = 20

Name = Annotated[str, Meta(max_length=1000)]
Deletion = Annotated[str, Meta(pattern=r"^[a-z0-9]{0,24}\Z")]


class Upload(Struct):
    name: Name = ""  # of the file
    background: bool = False


class Naming(Struct):
    name: Name


class Deleting(Struct):
    deletion: Deletion = ""  # from an earlier reply, to be undone together with that


class Selection(Deleting, kw_only=True):
    ids: Annotated[list[Id], Meta(max_length=organising.AT_A_TIME)]


class Moving(Selection, kw_only=True):
    collection: Id


class Editing(Struct):
    title: Name | None = None
    number: Id | None = None


class Shares(Struct):
    link: bool | None = None
    site: bool | None = None
    classes: Annotated[list[Name], Meta(max_length=200)] | None = None


def query(shape: type[T]) -> T:
    """An empty value is none."""
    given = {name: value.strip() for name, value in request.args.items() if value.strip()}
    return convert(given, shape, from_text=True)


@blueprint.post("/records")
@takes_a_file
@accepts_up_to(MAX_UPLOAD_MB * 1_000_000)
@in_pool_for_long
def upload() -> Response:
    user, asked = signed_in_caller(), query(Upload)
    database.require_room(request.content_length or 0)
    file, name = request.stream, asked.name
    if request.mimetype == "multipart/form-data" and request.files:
        sent = next(iter(request.files.values()))
        file, name = sent.stream, name or sent.filename or ""
    stem = PurePosixPath(name.replace("\\", "/"))
    stem = stem.with_suffix("") if stem.suffix[1:].isalpha() and len(stem.suffix) < 6 else stem
    name = collections.tidy_name(stem.name) or _("Imported games")
    key = imports.begin(user, name, file, is_claimed=not asked.background)
    if not asked.background:
        work.work_on(key)
    return reply(imports.view(user, key))


@blueprint.get("/imports")
def own_imports() -> Response:
    return reply(views.Imports(imports.listed(signed_in_caller(), _MESSAGES_IN_A_LIST)))


@blueprint.get(f"/imports/{ID}")
@in_pool
def one_import(key: int) -> Response:
    return reply(imports.view(signed_in_caller(), key))


@blueprint.post(f"/imports/{ID}/cancel")
def cancel_import(key: int) -> Response:
    imports.cancel(signed_in_caller(), key)
    return reply()


@blueprint.post(f"/imports/{ID}/dismiss")
def dismiss_import(key: int) -> Response:
    imports.dismiss(signed_in_caller(), key)
    return reply()


@blueprint.get("/records")
@in_pool
def find() -> Response:
    found = search.page_of(user := caller(), query(search.Search))
    shown = [listed for listed, _ in listing.described(user, found.ids)]
    return reply(views.FoundRecords(found.total, found.is_capped, shown))


@blueprint.get("/records/ids")
@in_pool
def find_all() -> Response:
    return reply(views.RecordIds(search.all_of(caller(), query(search.Search))))


@blueprint.get("/explorer")
@in_pool
def explore() -> Response:
    return reply(explorer.explore(caller(), query(explorer.Exploring)))


@blueprint.post(f"/records/{ID}")
@in_pool
def edit(key: int) -> Response:
    user, asked = signed_in_caller(), json_body(Editing)
    organising.edit(user, key, asked.title, asked.number)
    return reply()


@blueprint.post("/records/move", defaults={"change": organising.move})
@blueprint.post("/records/copy", defaults={"change": organising.copy})
@in_pool
def move_or_copy(change: organising.Transfer) -> Response:
    user, asked = signed_in_caller(), json_body(Moving)
    into = collections.to_change(user, asked.collection)
    return reply(views.Changed(change(user, asked.ids, into)))


@blueprint.post("/records/delete")
@in_pool
def delete() -> Response:
    user, asked = signed_in_caller(), json_body(Selection)
    deletion = asked.deletion or trash.new_deletion()
    return reply(views.Changed(trash.delete(user, asked.ids, deletion), deletion=deletion))


@blueprint.post("/records/restore")
@in_pool
def restore() -> Response:
    user, asked = signed_in_caller(), json_body(Deleting)
    return reply(views.Changed(*trash.restore(user, asked.deletion, organising.AT_A_TIME)))


@blueprint.post("/records/forget-deleted")
@in_pool_for_long
def forget_deleted() -> Response:
    trash.empty(signed_in_caller())
    return reply()


@blueprint.get("/collections")
@in_pool
def readable() -> Response:
    me = user.id if (user := caller()) else None
    found = [
        views.ListedCollection(each.id, each.name, each.size, each.owner_name, each.user_id == me)
        for each in collections.listed(collections.readable_by(user))
    ]
    return reply(views.Collections(found))


@blueprint.post("/collections")
def create() -> Response:
    user = signed_in_caller()
    found = collections.to_change(user, organising.create(user, json_body(Naming).name))
    return reply(views.ListedCollection(found.id, found.name, found.size, user.name, is_own=True))


@blueprint.post(f"/collections/{ID}")
def rename(key: int) -> Response:
    organising.rename(collections.to_change(signed_in_caller(), key), json_body(Naming).name)
    return reply()


@blueprint.post(f"/collections/{ID}/share")
def share(key: int) -> Response:
    user, asked = signed_in_caller(), json_body(Shares)
    found = collections.to_change(user, key)
    organising.share(user, found, link=asked.link, site=asked.site, class_ids=asked.classes)
    return reply(organising.sharing(collections.to_change(user, key)))


@blueprint.post(f"/collections/{ID}/delete")
@in_pool
def delete_collection(key: int) -> Response:
    user, deletion = signed_in_caller(), json_body(Deleting).deletion or trash.new_deletion()
    return reply(organising.delete(user, collections.to_change(user, key), deletion))
