"""An arena's pages and downloads."""

from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from kyquan.accounts.sessions import caller
from kyquan.archive.downloads import download
from kyquan.arenas import api, exports, store, views
from kyquan.arenas.tables import arenas
from kyquan.classes import privacy
from kyquan.play import timekeeper
from kyquan.web.addresses import qr_image, shareable_url
from kyquan.web.attachments import attachment
from kyquan.web.forwarding import in_pool, in_pool_for_long
from kyquan.web.payloads import asked_page

blueprint = Blueprint("arenas", __name__)
blueprint.register_blueprint(api.blueprint)

_PAGE_SIZE = 20
_SHEETS = {"standings": exports.standings_csv, "results": exports.results_csv}


@blueprint.before_request
def keep_to_its_class() -> None:
    if arena_id := (request.view_args or {}).get("arena_id", "").lower():
        privacy.check_event(
            store.TAG + arena_id,
            caller(),
            lambda user_id: bool(store.ids(arenas.c.id == arena_id, store.entered_by(user_id))),
        )


@blueprint.get("/a", strict_slashes=False)
@blueprint.get("/arenas")
@in_pool
def index() -> str:
    user, page = caller(), asked_page()
    own = store.ids((arenas.c.organiser_id == user.id) | store.entered_by(user.id)) if user else []
    rest = own[(page - 1) * _PAGE_SIZE :]
    return render_template(
        "arenas/index.html",
        arenas=[views.summary(store.load(each)) for each in rest[:_PAGE_SIZE]],
        page=page,
        has_more=len(rest) > _PAGE_SIZE,
    )


@blueprint.get("/a/<arena_id>", defaults={"template": "arena"})
@blueprint.get("/a/<arena_id>/<any(projector):template>")
def page(arena_id: str, template: str) -> str:
    now = timekeeper.now_for_reading()
    arena = views.whole(store.load(arena_id.lower()), now)
    return render_template(f"arenas/{template}.html", arena=arena, link=_link(arena.id))


@blueprint.get(f"/t/{store.TAG}<arena_id>")
def from_a_game(arena_id: str) -> ResponseReturnValue:
    """A game links to its event by its `tournament_id`."""
    return redirect(url_for(".page", arena_id=store.load(arena_id).id))


@blueprint.get("/a/<arena_id>/qr.svg")
def qr_code(arena_id: str) -> Response:
    return qr_image(_link(store.load(arena_id).id))


@blueprint.get("/a/<arena_id>/<any(standings, results):sheet>.csv")
@in_pool
def spreadsheet(arena_id: str, sheet: str) -> Response:
    return attachment(_SHEETS[sheet](store.load(arena_id)), f"{arena_id}-{sheet}.csv")


@blueprint.get("/a/<arena_id>/games.pgn")
@in_pool_for_long
def pgn(arena_id: str) -> Response:
    return download(exports.records(store.load(arena_id), shareable_url("")), f"{arena_id}-games")


def _link(arena_id: str) -> str:
    return shareable_url(f"/a/{arena_id}")
