"""The sentence and the HTTP status for each refusal code. Each feature adds its own."""

from collections.abc import Mapping

from flask import current_app, has_app_context
from flask_babel import gettext

from game.rules import Refusal
from kyquan.services import services
from kyquan.web import rule_refusals
from kyquan.web.i18n import marked

Catalogue = dict[str, tuple[int, str]]

_ANY_REQUEST = {
    400: {
        "bad-request": marked("The request is malformed: %(cause)s"),
        "unknown-event": marked("There is no such event."),
        "form-expired": marked("The form has expired. Go back, reload the page and try again."),
        "too-many-sockets": marked("Too many pages are open. Close some of them."),
    },
    403: {
        "foreign-origin": marked("The request came from another site."),
    },
    404: {
        "not-found": marked("There is no such page."),
    },
    405: {
        "wrong-method": marked("This address does not take that kind of request."),
    },
    413: {
        "too-large": marked("The request is too large."),
        "disk-nearly-full": marked(
            "The server's disk is nearly full, and what is left is kept for games. Tell the host."
        ),
    },
    415: {
        "not-json": marked("The request must be JSON."),
    },
    429: {
        "too-often": marked("That was too often. Wait a moment and try again."),
    },
    500: {
        "server-error": marked("Something went wrong on the server. Try again."),
    },
    503: {
        "not-stored": marked(
            "The server cannot save anything just now, so nothing changed. Try again."
        ),
        "work-failed": marked(
            "The server could not finish that. Try again, or try something smaller."
        ),
    },
}


def catalogue(*features: Mapping[int, Mapping[str, str]]) -> Catalogue:
    return {
        code: (status, sentence)
        for table in ({400: rule_refusals.MESSAGES}, _ANY_REQUEST, *features)
        for status, sentences in table.items()
        for code, sentence in sentences.items()
    }


def explain(refusal: Refusal, known: Catalogue | None = None) -> dict[str, str]:
    """The code, and its sentence in the caller's language."""
    has_site = has_app_context() and "kyquan" in current_app.extensions
    known = known or (services().refusals if has_site else catalogue())
    return {"error": refusal.code, "message": gettext(known[refusal.code][1], **refusal.details)}


def http_status(refusal: Refusal) -> int:
    return services().refusals[refusal.code][0]
