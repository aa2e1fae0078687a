"""Vietnamese and English. One catalogue serves Python, the templates and the scripts."""

import io
from functools import cache
from pathlib import Path

import flask_babel
from babel.messages import Catalog, mofile, pofile
from babel.support import NullTranslations, Translations
from flask import Flask, has_request_context, request

LANGUAGES = {"en": "English", "vi": "Tiếng Việt"}
CATALOGUES = Path(__file__).parent / "translations"


def init_app(app: Flask) -> None:
    babel = flask_babel.Babel(app, locale_selector=language)
    babel.domain_instance = _UncompiledDomain()
    app.jinja_env.globals.update(language=language, LANGUAGES=LANGUAGES, script_texts=script_texts)


def language() -> str:
    """The visitor's own choice, or else their browser's."""
    if not has_request_context():
        return "en"
    if (chosen := request.cookies.get("language")) in LANGUAGES:
        return chosen
    preferred = (tag.lower()[:2] for tag, quality in request.accept_languages if quality)
    return next((code for code in preferred if code in LANGUAGES), "en")


def marked(text: str) -> str:
    """Marks a text for the catalogue. It is translated later, where it is used."""
    return text


@cache
def script_texts(code: str) -> dict[str, str]:
    """The part of a catalogue that the scripts use."""
    return {
        str(message.id): str(message.string)
        for message in _catalogue(code)
        if any(file.endswith(".js") for file, _ in message.locations)
    }


@cache
def _catalogue(code: str) -> Catalog:
    if code == "en":
        return Catalog()
    with (CATALOGUES / f"{code}.po").open("rb") as file:
        return pofile.read_po(file)


@cache
def _translations(code: str) -> Translations:
    compiled = io.BytesIO()
    mofile.write_mo(compiled, _catalogue(code))
    compiled.seek(0)
    return Translations(compiled)


class _UncompiledDomain(flask_babel.Domain):  # type: ignore[misc]
    """Reads the .po files themselves, so that no compiled copy can go stale."""

    def get_translations(self) -> NullTranslations:
        return _translations(language())
