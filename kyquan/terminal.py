"""The terminal's language, which is the system's. It shares its catalogue with the pages."""

import ctypes
import io
import os
import sys
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from babel.messages import Catalog
    from babel.support import Translations

LANGUAGES = {"en": "English", "vi": "Tiếng Việt"}
CATALOGUES = Path(__file__).parent / "web/translations"
_VARIABLES = ("KYQUAN_LANGUAGE", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
_VIETNAMESE_ON_WINDOWS = 0x042A


def language() -> str:
    chosen = next(filter(None, map(os.getenv, _VARIABLES)), None) or _display_language()
    codes = (name[:2].lower() for name in chosen.split(":"))
    return next((code for code in codes if code in LANGUAGES), "en")


def _display_language() -> str:
    """Windows sets none of the variables."""
    if sys.platform == "win32":
        return (
            "vi"
            if ctypes.windll.kernel32.GetUserDefaultUILanguage() == _VIETNAMESE_ON_WINDOWS
            else "en"
        )
    return "en"


def gettext(text: str, **values: object) -> str:
    """For a message that goes to the terminal. Import it as `_`."""
    translated = translations(language()).gettext(text)
    return translated % values if values else translated


@cache
def catalogue(code: str) -> "Catalog":
    from babel.messages import Catalog, pofile  # noqa: PLC0415 (each engine would wait for it)

    if code == "en":
        return Catalog()
    with (CATALOGUES / f"{code}.po").open("rb") as file:
        return pofile.read_po(file)


@cache
def translations(code: str) -> "Translations":
    from babel.messages import mofile  # noqa: PLC0415
    from babel.support import Translations  # noqa: PLC0415

    compiled = io.BytesIO()
    mofile.write_mo(compiled, catalogue(code))
    compiled.seek(0)
    return Translations(compiled)
