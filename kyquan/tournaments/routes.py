"""A tournament's pages and downloads."""

import re

from flask import Blueprint, Response, redirect, render_template, request
from flask.typing import ResponseReturnValue

from game.rules import Refusal
from kyquan import database
from kyquan.accounts.sessions import caller
from kyquan.addresses import qr_image, shareable_url
from kyquan.archive.downloads import download
from kyquan.payloads import asked_page
from kyquan.refusals import explain
from kyquan.tournaments import api, exports, refusals, service, store, views

blueprint = Blueprint("tournaments", __name__)
blueprint.register_blueprint(api.blueprint)
refusals.register()

_PAGE_SIZE = 20
_SHEETS = {"standings": exports.standings_csv, "results": exports.results_csv}


@blueprint.get("/t", strict_slashes=False)
@blueprint.get("/tournaments")
def index() -> ResponseReturnValue:
    problem = {}
    if code := _tidy(request.args.get("code", "")):
        try:
            return redirect(f"/t/{service.load(code).id}")
        except Refusal as refusal:
            problem = explain(refusal)
    user, page = caller(), asked_page()
    with database.read() as connection:
        skipped = (page - 1) * _PAGE_SIZE
        found = store.newest(connection, user.id, skipped, _PAGE_SIZE + 1) if user else []
    return render_template(
        "tournaments/index.html",
        events=[views.summary(each) for each in found[:_PAGE_SIZE]],
        page=page,
        has_more=len(found) > _PAGE_SIZE,
        **problem,
    ), 404 if problem else 200


@blueprint.get("/t/<event_id>", defaults={"template": "event"})
@blueprint.get("/t/<event_id>/<any(projector, print):template>")
def page(event_id: str, template: str) -> str:
    event = views.build(service.load(_tidy(event_id)))
    return render_template(f"tournaments/{template}.html", event=event, link=_link(event["id"]))


@blueprint.get("/t/<event_id>/qr.svg")
def qr_code(event_id: str) -> Response:
    return qr_image(_link(service.load(event_id).id))


@blueprint.get("/t/<event_id>/<any(standings, results):sheet>.csv")
def spreadsheet(event_id: str, sheet: str) -> Response:
    content = _SHEETS[sheet](service.load(event_id).event)
    headers = {"Content-Disposition": f'attachment; filename="kyquan-{event_id}-{sheet}.csv"'}
    return Response(content, mimetype="text/csv", headers=headers)


@blueprint.get("/t/<event_id>/games.pgn")
def pgn(event_id: str) -> Response:
    records = exports.records(service.load(event_id), shareable_url(""))
    return download(records, f"kyquan-{event_id}-games")


def _tidy(code: str) -> str:
    """A code as it was typed, or pasted with its link."""
    return re.sub(r"[\s-]", "", code.strip().rstrip("/").rpartition("/")[2]).lower()


def _link(event_id: str) -> str:
    return shareable_url(f"/t/{event_id}")
