from flask import Blueprint, Response
from msgspec import Struct

from kyquan.accounts.sessions import caller, signed_in_caller, viewer
from kyquan.chat import service
from kyquan.chat.views import Transcript
from kyquan.classes import privacy
from kyquan.play import store
from kyquan.web.payloads import json_body
from kyquan.web.wire import reply

blueprint = Blueprint("chat", __name__)


class Remark(Struct):
    text: str


@blueprint.get("/api/games/<game_id>/chat")
def transcript(game_id: str) -> Response:
    messages = service.transcript(store.load(game_id), viewer())
    return reply(Transcript(messages, closed=not privacy.may_chat(caller())))


@blueprint.post("/api/games/<game_id>/chat")
def say(game_id: str) -> Response:
    user, remark = signed_in_caller(), json_body(Remark)
    return reply(service.say(store.load(game_id), user, remark.text))
