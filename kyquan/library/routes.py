"""The library's pages."""

import re
from typing import Any
from urllib.parse import urlencode

from flask import Blueprint, Response, make_response, redirect, render_template, request
from flask.typing import ResponseReturnValue

from game import openings
from game.catalog import VARIANTS
from game.rules import Refusal
from kyquan.accounts import hosts
from kyquan.accounts.sessions import caller, signed_in_caller
from kyquan.archive import collections, tables, trash, views
from kyquan.archive.downloads import download
from kyquan.classes import membership
from kyquan.library import api, imports, listing, organising, search
from kyquan.library.api import ID
from kyquan.web.addresses import qr_image, shareable_url
from kyquan.web.forwarding import in_pool, in_pool_for_long
from kyquan.web.i18n import language, local_date
from kyquan.web.refusals import explain, http_status
from kyquan.web.security import accepts_up_to

blueprint = Blueprint("library", __name__)
blueprint.register_blueprint(api.blueprint)

_LINK_KEPT_SECONDS = 365 * 86_400


@blueprint.get("/records")
@in_pool
def library() -> ResponseReturnValue:
    user, asked = caller(), api.query(search.Search)
    if asked.collection:
        rest = {name: value for name, value in request.args.items() if name != "collection"}
        return redirect(f"/collections/{asked.collection}?{urlencode(rest)}")
    return render_template(
        "library/library.html",
        shared=collections.listed(collections.shared_with(user)),
        has_deleted=bool(user and trash.has_any(user)),
        most_mb=api.MAX_UPLOAD_MB,
        **_results(asked),
    )


@blueprint.get(f"/collections/{ID}")
@in_pool
def collection(key: int) -> str:
    found, asked = collections.to_read(user := caller(), key), api.query(search.Search)
    asked.collection, sharing = key, {}
    if user and user.id == found.user_id:
        sharing = {
            "sharing": organising.sharing(found),
            "taught": membership.taught_by(user.id),
            "may_publish": found.is_public or hosts.caller_is_host(),
        }
    return render_template(
        "library/collection.html", collection=found, **sharing, **_results(asked)
    )


def _results(asked: search.Search) -> dict[str, Any]:
    user, found, refused = caller(), search.Found([], 0, is_capped=False), None
    try:
        found = search.page_of(user, asked)
    except Refusal as refusal:  # the form stays, to be put right
        if http_status(refusal) >= 500:
            raise
        refused = explain(refusal)["message"]
    return {
        "asked": asked,
        "found": found,
        "refused": refused,
        "skipped": (asked.page - 1) * search.PAGE_SIZE,
        "cards": [
            (each, views.last_fen(record)) for each, record in listing.described(user, found.ids)
        ],
        "own": collections.of(user) if user else [],
        "filters": {
            name: value
            for name, value in request.args.items()
            if value and name not in ("page", "deleted")
        },
        "families": {
            game: sorted(
                {name[language()].partition(":")[0] for name in openings.book(game).names.values()}
            )
            for game, variant in VARIANTS.items()
            if variant.has_book
        },
    }


@blueprint.get("/collections/link/<link>")
def follow_link(link: str) -> Response:
    """The browser keeps the link, and so may read the collection for as long as that is valid."""
    is_sound = link.isascii() and link.isalnum()
    if not (found := collections.listed(tables.collections.c.link == link) if is_sound else []):
        raise Refusal("collection-not-found")
    held = [*(each for each in collections.held_links() if each != link), link]
    response = make_response(redirect(f"/collections/{found[0].id}"))
    response.set_cookie(
        collections.LINKS_COOKIE,
        ".".join(held[-collections.MOST_LINKS :]),
        max_age=_LINK_KEPT_SECONDS,
        httponly=True,
        secure=request.is_secure,
        samesite="Lax",
    )
    return response


@blueprint.get(f"/collections/{ID}/qr.svg")
def link_as_qr(key: int) -> Response:
    if not (link := organising.sharing(collections.to_change(signed_in_caller(), key)).link):
        raise Refusal("not-found")
    return qr_image(link)


@blueprint.get(f"/collections/{ID}/pgn")
@in_pool_for_long
def collection_pgn(key: int) -> Response:
    ids = search.all_of(user := caller(), search.Search(collection=key))
    return download(listing.exported(user, ids, shareable_url("")), f"collection-{key}")


@blueprint.post("/records/pgn")
@accepts_up_to(4_000_000)
@in_pool_for_long
def selection_pgn() -> Response:
    request.max_form_memory_size = request.max_content_length
    ids = dict.fromkeys(map(int, re.findall(r"\b[0-9]{1,9}\b", request.form.get("ids", ""))))
    return download(listing.exported(caller(), list(ids), shareable_url("")), "games")


@blueprint.get("/records/deleted")
@in_pool
def deleted() -> str:
    found = trash.deletions(user) if (user := caller()) else []
    return render_template(
        "library/deleted.html", deletions=found, days=trash.KEPT_DAYS, local_date=local_date
    )


@blueprint.get(f"/imports/{ID}/problems.txt")
@in_pool
def problems(key: int) -> Response:
    lines = (f"{each}\n" for each in imports.view(signed_in_caller(), key).messages)
    return Response("".join(lines), mimetype="text/plain")
