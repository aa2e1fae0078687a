"""A tournament's pages and downloads."""

import re

from flask import Blueprint, Response, redirect, render_template, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from game.rules import Refusal
from game.tournament import entries
from game.tournament.trf import writing
from kyquan.accounts.sessions import caller
from kyquan.archive.downloads import download
from kyquan.arenas import store as arenas
from kyquan.classes import privacy
from kyquan.db import database
from kyquan.tournaments import api, exports, service, sheets, store, views
from kyquan.web import sheet_files
from kyquan.web.addresses import qr_image, shareable_url
from kyquan.web.attachments import attachment
from kyquan.web.forwarding import in_pool, in_pool_for_long
from kyquan.web.i18n import local_date
from kyquan.web.payloads import asked_page
from kyquan.web.refusals import explain

blueprint = Blueprint("tournaments", __name__)
blueprint.register_blueprint(api.blueprint)

_PAGE_SIZE = 20
_SHEETS = {"standings": sheets.standings_of, "results": sheets.results_of}


@blueprint.before_request
def keep_to_its_class() -> None:
    if event_id := _tidy((request.view_args or {}).get("event_id", "")):
        privacy.check_event(
            event_id, caller(), lambda user_id: bool(service.load(event_id).event.place_of(user_id))
        )


@blueprint.get("/t", strict_slashes=False)
@blueprint.get("/tournaments")
@in_pool
def index() -> ResponseReturnValue:
    problem = {}
    if code := _tidy(request.args.get("code", "")):
        if arenas.exists(code):
            return redirect(f"/a/{code}")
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
@in_pool
def page(event_id: str, template: str) -> str:
    event = views.build(service.load_for_showing(_tidy(event_id), _("Deleted account")))
    return render_template(f"tournaments/{template}.html", event=event, link=_link(event.id))


@blueprint.get("/t/<event_id>/qr.svg")
@in_pool
def qr_code(event_id: str) -> Response:
    return qr_image(_link(service.load(event_id).id))


@blueprint.get("/t/<event_id>/<any(standings, results):sheet>.csv")
@in_pool
def spreadsheet(event_id: str, sheet: str) -> Response:
    rows = _SHEETS[sheet](service.load_for_showing(event_id, _("Deleted account")).event)
    return attachment(sheet_files.as_csv(rows), f"{event_id}-{sheet}.csv")


@blueprint.get("/t/<event_id>/tournament.xlsx")
@in_pool
def workbook(event_id: str) -> Response:
    stored = service.load_for_showing(event_id, _("Deleted account"))
    book = sheets.book_of(stored.event, with_details=_is_organiser(stored))
    return attachment(sheet_files.as_xlsx(book), f"{event_id}.xlsx")


@blueprint.get("/t/<event_id>/tournament.trf")
@in_pool
def trf(event_id: str) -> Response:
    stored = service.load_for_showing(event_id, _("Deleted account"))
    event = stored.event.part(section := request.args.get("section", 0, int))
    event = event if _is_organiser(stored) else entries.without_private_details(event)
    text = writing.write(event, local_date(stored.created_at))
    return attachment(text.encode(), f"{event_id}-{section}.trf".replace("-0.", "."))


def _is_organiser(stored: store.StoredEvent) -> bool:
    return bool((user := caller()) and user.id == stored.organiser_id)


@blueprint.get("/t/<event_id>/games.pgn")
@in_pool_for_long
def pgn(event_id: str) -> Response:
    records = exports.records(service.load(event_id), shareable_url(""))
    return download(records, f"{event_id}-games")


def _tidy(code: str) -> str:
    """A code as it was typed, or pasted with its link."""
    return re.sub(r"[\s-]", "", code.strip().rstrip("/").rpartition("/")[2]).lower()


def _link(event_id: str) -> str:
    return shareable_url(f"/t/{event_id}")
