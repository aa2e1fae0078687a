"""A tournament's pages and downloads."""

import io
import re
from collections.abc import Iterator

import gevent
import segno
from flask import Blueprint, Response, redirect, render_template, request, stream_with_context
from flask.typing import ResponseReturnValue

from game.records.writing import as_pgn
from game.rules import Refusal
from kyquan import database
from kyquan.accounts.sessions import caller
from kyquan.addresses import shareable_url
from kyquan.archive.routes import Paging
from kyquan.payloads import convert
from kyquan.refusals import explain
from kyquan.tournaments import api, exports, refusals, service, store, view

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
    user, page = caller(), convert(request.args.to_dict(), Paging, from_text=True).page
    with database.read() as connection:
        skipped = (page - 1) * _PAGE_SIZE
        found = store.newest(connection, user.id, skipped, _PAGE_SIZE + 1) if user else []
    return render_template(
        "tournaments/index.html",
        events=[view.summary(each) for each in found[:_PAGE_SIZE]],
        page=page,
        has_more=len(found) > _PAGE_SIZE,
        **problem,
    ), 404 if problem else 200


@blueprint.get("/t/<event_id>", defaults={"template": "event"})
@blueprint.get("/t/<event_id>/<any(projector, print):template>")
def page(event_id: str, template: str) -> str:
    event = view.build(service.load(_tidy(event_id)))
    return render_template(f"tournaments/{template}.html", event=event, link=_link(event["id"]))


@blueprint.get("/t/<event_id>/qr.svg")
def qr_code(event_id: str) -> Response:
    code, image = segno.make_qr(_link(service.load(event_id).id)), io.BytesIO()
    code.save(image, kind="svg", border=2, light="white", omitsize=True)
    return Response(image.getvalue(), mimetype="image/svg+xml")


@blueprint.get("/t/<event_id>/<any(standings, results):sheet>.csv")
def spreadsheet(event_id: str, sheet: str) -> Response:
    content = _SHEETS[sheet](service.load(event_id).event)
    return Response(content, mimetype="text/csv", headers=_saved_as(f"{event_id}-{sheet}.csv"))


@blueprint.get("/t/<event_id>/games.pgn")
def pgn(event_id: str) -> Response:
    stored, notation = service.load(event_id), request.args.get("notation")

    def texts() -> Iterator[str]:
        for record in exports.records(stored, shareable_url("")):
            yield as_pgn(record, notation)
            gevent.sleep(0.001)  # lets every waiting move through

    return Response(
        stream_with_context(texts()),
        content_type="application/x-chess-pgn; charset=utf-8",
        headers=_saved_as(f"{event_id}-games.pgn"),
    )


def _tidy(code: str) -> str:
    """A code as it was typed, or pasted with its link."""
    return re.sub(r"[\s-]", "", code.strip().rstrip("/").rpartition("/")[2]).lower()


def _link(event_id: str) -> str:
    return shareable_url(f"/t/{event_id}")


def _saved_as(name: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="kyquan-{name}"'}
