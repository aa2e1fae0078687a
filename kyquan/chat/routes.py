from flask import Blueprint
from msgspec import Struct

from kyquan.accounts.sessions import caller, signed_in_caller
from kyquan.chat import service
from kyquan.payloads import json_body
from kyquan.play import store

blueprint = Blueprint("chat", __name__)


class Remark(Struct):
    text: str


@blueprint.get("/api/games/<game_id>/chat")
def transcript(game_id: str) -> dict[str, list[service.Message]]:
    user = caller()
    return {"messages": service.transcript(store.load(game_id), user.id if user else None)}


@blueprint.post("/api/games/<game_id>/chat")
def say(game_id: str) -> service.Message:
    user, remark = signed_in_caller(), json_body(Remark)
    return service.say(store.load(game_id), user, remark.text)
