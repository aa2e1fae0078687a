from flask import Blueprint, Response, redirect, render_template
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from msgspec import Struct

from game.rules import Refusal
from kyquan.accounts.sessions import caller, signed_in_caller
from kyquan.accounts.users import User
from kyquan.classes import door, membership
from kyquan.classes.guards import taught, teachers_page
from kyquan.classes.membership import Class
from kyquan.classes.routes import link
from kyquan.classes.signals import ListingTabs, Tab
from kyquan.classroom import boards, contests, export, lesson, showing, store
from kyquan.play import timekeeper
from kyquan.web.addresses import qr_image, shareable_url
from kyquan.web.attachments import attachment
from kyquan.web.forwarding import in_pool, in_pool_for_long
from kyquan.web.payloads import Id, json_body
from kyquan.web.wire import reply

blueprint = Blueprint("classroom", __name__)

_API = "/api/classes/<class_id>"


class DoorChange(Struct):
    open: bool | None = None
    undo: Id | None = None  # an arrival


class Projecting(Struct):
    game_id: str | None


def add_tab(listing: ListingTabs) -> None:
    if not listing.group.is_archived:
        listing.tabs.append(Tab(20, _("In class"), f"/classes/{listing.group.id}/lesson"))


@blueprint.get("/classes/<class_id>/<any(lesson, projector):template>")
@teachers_page
def page(class_id: str, template: str) -> str:
    group = taught(class_id, to_change=True)
    room = lesson.for_teacher(group, timekeeper.now_for_reading())
    return render_template(f"classroom/{template}.html", group=group, room=room, address=link(""))


@blueprint.get("/classes/<class_id>/door.svg")
def door_picture(class_id: str) -> Response:
    if (current := door.current(taught(class_id), timekeeper.now_for_reading())) is None:
        raise Refusal("door-closed")
    return qr_image(link(current.key))


@blueprint.get("/classes/<class_id>/export.zip")
@in_pool_for_long
def download(class_id: str) -> Response:
    group = taught(class_id)
    return attachment(export.as_zip(group, shareable_url("")), f"class-{group.id}.zip")


@blueprint.get(f"{_API}/lesson")
def show(class_id: str) -> Response:
    return reply(lesson.for_teacher(taught(class_id), timekeeper.now_for_reading()))


@blueprint.post(f"{_API}/door")
def change_door(class_id: str) -> Response:
    group, asked = taught(class_id), json_body(DoorChange)
    if asked.open:
        door.open_door(group, timekeeper.now())
    elif asked.open is False:
        door.close_door(group)
    if asked.undo:
        door.undo(group, asked.undo)
    return show(class_id)


@blueprint.post(f"{_API}/pair")
@in_pool
def pair(class_id: str) -> Response:
    group, asked = taught(class_id, to_change=True), json_body(boards.Round)
    return reply(boards.pair(group, signed_in_caller(), asked, timekeeper.now()))


@blueprint.post(f"{_API}/end-games")
def end_games(class_id: str) -> Response:
    boards.call_off(taught(class_id), timekeeper.now())
    return show(class_id)


@blueprint.post(f"{_API}/projector")
def project(class_id: str) -> Response:
    group, game_id = taught(class_id), json_body(Projecting).game_id
    if game_id and all(each.id != game_id for each in boards.live(group, timekeeper.now())):
        raise Refusal("game-not-found")
    with store.changing(group) as (_connection, current):
        current.projected = game_id
    return show(class_id)


@blueprint.post(f"{_API}/tournament")
@in_pool
def tournament(class_id: str) -> Response:
    group, asked = taught(class_id, to_change=True), json_body(boards.Occasion)
    return reply(contests.make_tournament(group, signed_in_caller(), asked, timekeeper.now()))


@blueprint.post(f"{_API}/arena")
@in_pool
def arena(class_id: str) -> Response:
    group, asked = taught(class_id, to_change=True), json_body(contests.ClassArena)
    return reply(contests.make_arena(group, signed_in_caller(), asked, timekeeper.now()))


@blueprint.post(f"{_API}/board")
def show_board(class_id: str) -> Response:
    showing.show(taught(class_id), json_body(showing.Frame), timekeeper.now())
    return reply()


@blueprint.post(f"{_API}/board/stop")
def stop_showing(class_id: str) -> Response:
    showing.stop(taught(class_id))
    return reply()


@blueprint.get(f"{_API}/answers")
def answers(class_id: str) -> Response:
    return reply(showing.answers(taught(class_id)))


@blueprint.get("/class")
def pupils_page() -> ResponseReturnValue:
    if (user := caller()) is None or user.class_id is None:
        return redirect("/enter")
    group, pupil = _attended()
    return render_template(
        "classroom/pupil.html",
        group=group,
        teachers=membership.teachers_of(group.id),
        lesson=lesson.for_pupil(group, pupil, timekeeper.now_for_reading()),
    )


@blueprint.get("/api/class")
def pupils_lesson() -> Response:
    return reply(lesson.for_pupil(*_attended(), timekeeper.now_for_reading()))


@blueprint.post("/api/class/answer")
def answer() -> Response:
    showing.answer(*_attended(), json_body(showing.Answer), timekeeper.now())
    return pupils_lesson()


def _attended() -> tuple[Class, User]:
    pupil = signed_in_caller()
    return membership.require_member(pupil.class_id or "", pupil), pupil
