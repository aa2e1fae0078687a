"""The JSON routes. Each that changes a class answers with all of it."""

from typing import Annotated

from flask import Blueprint, Response
from msgspec import Meta, Struct

from game.rules import Refusal
from kyquan.accounts import connections, moderation
from kyquan.accounts.sessions import signed_in_caller
from kyquan.classes import door, entering, leaving, roster, views
from kyquan.classes.guards import taught
from kyquan.play import timekeeper
from kyquan.web.forwarding import in_pool, in_pool_for_long
from kyquan.web.payloads import Id, json_body, one_line
from kyquan.web.security import accepts_up_to
from kyquan.web.wire import reply
from kyquan.work import pool

blueprint = Blueprint("api", __name__, url_prefix="/api")

_PUPIL = "/classes/<class_id>/pupils/<id:pupil_id>"
_LONG_LIST_BYTES = 100_000


class NewClass(Struct):
    name: str
    pupils: list[str] = []


class MorePupils(Struct):
    pupils: list[str]
    key: Annotated[str, Meta(max_length=40)] = ""


class Settings(Struct):
    """What is left out stays as it is."""

    name: str | None = None
    chat: bool | None = None
    outsiders: bool | None = None
    archived: bool | None = None


class PupilChange(Struct):
    name: str | None = None
    level: Annotated[int, Meta(ge=1, le=5)] | None = None
    may_keep: bool | None = None


class Moving(Struct):
    to: str


class TeacherChange(Struct):
    add: str | None = None  # an account's name
    remove: Id | None = None


class Deleting(Struct):
    name: str  # of the class, to show that this one is meant


class Key(Struct):
    key: str


class Choice(Struct):
    pupil: Id


@blueprint.post("/classes")
@accepts_up_to(_LONG_LIST_BYTES)
@in_pool
def create() -> Response:
    teacher, asked = signed_in_caller(), json_body(NewClass)
    return show(roster.create(teacher, asked.name, asked.pupils, timekeeper.now()))


@blueprint.get("/classes/<class_id>")
def show(class_id: str) -> Response:
    return reply(views.details(taught(class_id)))


@blueprint.post("/classes/<class_id>/settings")
def change_settings(class_id: str) -> Response:
    group, asked = taught(class_id), json_body(Settings)
    title = group.name if asked.name is None else roster.checked_title(asked.name)
    switches = _given(
        has_chat=asked.chat, meets_outsiders=asked.outsiders, is_archived=asked.archived
    )
    roster.change(group, switches | {"name": title})
    return show(class_id)


@blueprint.post("/classes/<class_id>/pupils")
@accepts_up_to(_LONG_LIST_BYTES)
@in_pool
def add_pupils(class_id: str) -> Response:
    group, asked = taught(class_id, to_change=True), json_body(MorePupils)
    roster.add_pupils(group, signed_in_caller(), asked.pupils, asked.key)
    return show(class_id)


@blueprint.post(_PUPIL)
def change_pupil(class_id: str, pupil_id: int) -> Response:
    pupil, asked = roster.pupil_in(taught(class_id), pupil_id), json_body(PupilChange)
    roster.edit_pupil(pupil, asked.name, _given(level=asked.level, may_keep=asked.may_keep))
    return show(class_id)


@blueprint.post(f"{_PUPIL}/card")
def replace_card(class_id: str, pupil_id: int) -> Response:
    roster.replace_card(roster.pupil_in(taught(class_id), pupil_id))
    return show(class_id)


@blueprint.post(f"{_PUPIL}/move")
def move_pupil(class_id: str, pupil_id: int) -> Response:
    source = taught(class_id)
    target = taught(json_body(Moving).to, to_change=True)
    roster.move(roster.pupil_in(source, pupil_id), source, target)
    return show(class_id)


@blueprint.post(f"{_PUPIL}/remove")
def remove_pupil(class_id: str, pupil_id: int) -> Response:
    pupil = roster.pupil_in(taught(class_id), pupil_id)
    pool.run(moderation.delete, pupil)
    connections.end_revoked(pupil)
    return show(class_id)


@blueprint.post("/classes/<class_id>/teachers")
def change_teachers(class_id: str) -> Response:
    group, asked = taught(class_id), json_body(TeacherChange)
    if asked.add is not None:
        roster.add_teacher(group, asked.add)
    if asked.remove is not None:
        roster.remove_teacher(group, asked.remove)
    return reply() if asked.remove == signed_in_caller().id else show(class_id)


@blueprint.post("/classes/<class_id>/tablet")
def make_tablet(class_id: str) -> Response:
    entering.make_tablet(taught(class_id, to_change=True))
    return reply()


@blueprint.post("/classes/<class_id>/forget-tablets")
def forget_tablets(class_id: str) -> Response:
    door.forget_tablets(taught(class_id))
    return show(class_id)


@blueprint.post("/classes/<class_id>/delete")
@in_pool_for_long
def delete(class_id: str) -> Response:
    group = taught(class_id)
    if one_line(json_body(Deleting).name).casefold() != group.name.casefold():
        raise Refusal("wrong-class-name")
    leaving.delete_class(group)
    return reply()


@blueprint.post("/enter")
def enter() -> Response:
    pupil = entering.by_card(json_body(Key).key)
    return reply(views.Named(pupil.id, pupil.name))


@blueprint.post("/enter/look")
def look() -> Response:
    return reply(entering.look(json_body(Key).key, timekeeper.now()))


@blueprint.get("/enter/names")
def names() -> Response:
    if (doorway := entering.names_on_this_device()) is None:
        raise Refusal("door-closed")
    return reply(doorway)


@blueprint.post("/enter/name")
def enter_by_name() -> Response:
    pupil = entering.by_name(json_body(Choice).pupil, timekeeper.now())
    return reply(views.Named(pupil.id, pupil.name))


@blueprint.post("/enter/leave")
def leave() -> Response:
    entering.leave()
    return reply()


def _given(**values: object) -> dict[str, object]:
    return {name: value for name, value in values.items() if value is not None}
