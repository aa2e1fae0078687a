from flask import Blueprint, Response, request

from game.rules import Refusal
from kyquan.accounts.sessions import caller
from kyquan.name_lists import service
from kyquan.web.security import accepts_up_to
from kyquan.work import pool

blueprint = Blueprint("name_lists", __name__)


@blueprint.post("/api/name-list")
@accepts_up_to(7_000_000)  # a file of 5 MB
def read() -> Response:
    try:
        return Response(
            pool.run(service.read, request.get_data(), bool(caller())), mimetype="application/json"
        )
    except Refusal as refusal:  # a spreadsheet that asks for too much memory ends its helper
        raise Refusal("not-a-list") if refusal.code == "work-failed" else refusal from None
