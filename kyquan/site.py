"""What belongs to no feature: the health check, the About page and the error pages."""

import sqlalchemy as sa
from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException

from game.rules import Refusal
from kyquan import database, loops
from kyquan.refusals import explain, http_status
from kyquan.security import is_api_request

blueprint = Blueprint("site", __name__)

_CODES = {404: "not-found", 405: "wrong-method", 413: "too-large", 500: "server-error"}


@blueprint.get("/healthz")
def health() -> ResponseReturnValue:
    with database.read() as connection:
        connection.execute(sa.text("SELECT version_num FROM alembic_version")).one()
    is_healthy = loops.are_healthy()
    return {"ok": is_healthy}, 200 if is_healthy else 503


@blueprint.get("/about")
def about() -> str:
    return render_template("site/about.html")


@blueprint.app_errorhandler(Refusal)
def refuse(refusal: Refusal) -> ResponseReturnValue:
    body = explain(refusal)
    page = body if is_api_request() else render_template("site/error.html", **body)
    return page, http_status(refusal)


@blueprint.app_errorhandler(HTTPException)
def refuse_request(error: HTTPException) -> ResponseReturnValue:
    if isinstance(error, CSRFError):
        return refuse(Refusal("form-expired"))
    return refuse(Refusal(_CODES.get(error.code or 500, "bad-request"), cause=error.name))
