"""What belongs to no feature: the health check, the manifest, and a few plain pages."""

import time

import sqlalchemy as sa
from flask import Blueprint, Response, jsonify, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException

from game.rules import Refusal
from kyquan.db import choices, database
from kyquan.feature import Feature, Loop
from kyquan.services import services
from kyquan.web import assets
from kyquan.web.refusals import explain, http_status
from kyquan.web.security import is_api_request

blueprint = Blueprint("site", __name__)

_CODES = {404: "not-found", 405: "wrong-method", 413: "too-large", 500: "server-error"}


@blueprint.get("/healthz")
def health() -> ResponseReturnValue:
    try:
        services().database.require_files()
        with database.read() as connection:
            connection.execute(sa.text("SELECT version_num FROM alembic_version")).one()
        is_healthy = services().loops.are_healthy(time.monotonic())
    except Refusal:
        is_healthy = False
    return {"ok": is_healthy}, 200 if is_healthy else 503


@blueprint.get("/about")
def about() -> str:
    return render_template("site/about.html")


@blueprint.get("/learn")
def learn() -> str:
    return render_template("site/learn.html")


@blueprint.get("/manifest.webmanifest")
def manifest() -> Response:
    """What a phone needs to put the site on its home screen."""
    icons = [
        {"src": assets.url(f"icons/{size}.png"), "sizes": f"{size}x{size}", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    response = jsonify(
        name=choices.site_name(),
        short_name=choices.site_name(),
        start_url="/",
        # Not "standalone", for which an iPhone keeps other cookies: a guest would lose their games.
        display="minimal-ui",
        background_color="#f5efe3",
        theme_color="#f5efe3",
        icons=icons,
    )
    response.mimetype = "application/manifest+json"
    return response


@blueprint.app_errorhandler(Refusal)
def refuse(refusal: Refusal) -> ResponseReturnValue:
    body = explain(refusal)
    wants_json = is_api_request() or request.accept_mimetypes.best == "application/json"
    page = body if wants_json else render_template("site/error.html", **body)
    return page, http_status(refusal)


@blueprint.app_errorhandler(HTTPException)
def refuse_request(error: HTTPException) -> ResponseReturnValue:
    if isinstance(error, CSRFError):
        return refuse(Refusal("form-expired"))
    return refuse(Refusal(_CODES.get(error.code or 500, "bad-request"), cause=error.name))


def _maintain_pool() -> None:
    services().pool.maintain()


SITE = Feature(blueprint, loops=[Loop(1, _maintain_pool)])
