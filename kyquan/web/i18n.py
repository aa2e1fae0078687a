"""Vietnamese and English. One catalogue serves Python, the templates and the scripts."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import date, datetime
from functools import cache
from zoneinfo import ZoneInfo

import flask_babel
from babel.support import NullTranslations
from flask import Flask, g, has_app_context, has_request_context, request

from kyquan import terminal

LANGUAGES, CATALOGUES = terminal.LANGUAGES, terminal.CATALOGUES


def init_app(app: Flask) -> None:
    babel = flask_babel.Babel(app, locale_selector=language)
    babel.domain_instance = _UncompiledDomain()
    app.jinja_env.globals.update(language=language, LANGUAGES=LANGUAGES, script_texts=script_texts)


def language() -> str:
    """The visitor's own choice, or else their browser's."""
    if not has_request_context():
        return str(g.get("language", "en")) if has_app_context() else "en"
    if (chosen := request.cookies.get("language")) in LANGUAGES:
        return chosen
    preferred = (tag.lower()[:2] for tag, quality in request.accept_languages if quality)
    return next((code for code in preferred if code in LANGUAGES), "en")


@contextmanager
def for_terminal() -> Iterator[None]:
    """In a command, sentences that pages use too come in the system's language."""
    with ExitStack() as held:
        if not has_app_context():
            init_app(app := Flask("kyquan"))
            held.enter_context(app.app_context())
        g.language = terminal.language()
        yield


def marked(text: str) -> str:
    """Marks a text for the catalogue. It is translated later, where it is used."""
    return text


@cache
def script_texts(code: str) -> dict[str, str]:
    """The part of a catalogue that the scripts use."""
    return {
        str(message.id): str(message.string)
        for message in terminal.catalogue(code)
        if any(file.endswith(".js") for file, _ in message.locations)
    }


class _UncompiledDomain(flask_babel.Domain):  # type: ignore[misc]
    """Reads the .po files themselves, so that no compiled copy can go stale."""

    def get_translations(self) -> NullTranslations:
        return terminal.translations(language())


def local_zone() -> ZoneInfo | None:
    """Where the visitor is. None stands for where the server is."""
    with suppress(LookupError, ValueError, OSError):
        return ZoneInfo(request.cookies["zone"]) if has_request_context() else None
    return None


def local_date(milliseconds: int) -> date:
    return datetime.fromtimestamp(milliseconds / 1000, local_zone()).date()
