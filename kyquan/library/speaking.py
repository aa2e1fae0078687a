"""Work in the background has no visitor whose language it could take."""

from flask import current_app
from flask.ctx import RequestContext


def speaking(language: str) -> RequestContext:
    return current_app.test_request_context(headers={"Accept-Language": language})
