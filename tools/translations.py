"""Bring the catalogues up to date with the source: python -m tools.translations

New texts are added untranslated, and texts that are no longer used are removed.
"""

import json
import re

from babel.messages import Catalog, extract, pofile

from kyquan.web.i18n import CATALOGUES
from tools.environment import ROOT

_SOURCES = {
    "kyquan": ("py", "python"),
    "templates": ("html", "jinja2"),
}
_KEYWORDS = {**extract.DEFAULT_KEYWORDS, "marked": None}
_OPTIONS = {"silent": "false"}
# Babel's own reader of JavaScript loses its way in a template inside a template.
_IN_SCRIPT = re.compile(r'\bt\(\s*("(?:[^"\\]|\\.)*")')


def texts_in_source() -> Catalog:
    catalogue = Catalog()
    for folder, (suffix, method) in _SOURCES.items():
        for file in sorted((ROOT / folder).rglob(f"*.{suffix}")):
            found = extract.extract_from_file(method, file, _KEYWORDS, options=_OPTIONS)
            for _, text, _, context in found:
                place = file.relative_to(ROOT).as_posix()
                catalogue.add(text, locations=[(place, 0)], context=context)
    for file in sorted((ROOT / "static/js").rglob("*.js")):
        for quoted in _IN_SCRIPT.findall(file.read_text("utf-8")):
            catalogue.add(json.loads(quoted), locations=[(file.relative_to(ROOT).as_posix(), 0)])
    return catalogue


def main() -> None:
    for path in CATALOGUES.glob("*.po"):
        with path.open("rb") as file:
            catalogue = pofile.read_po(file)
        catalogue.update(texts_in_source(), no_fuzzy_matching=True, update_creation_date=False)
        with path.open("wb") as file:
            pofile.write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
        missing = sum(not message.string for message in catalogue)
        print(f"{path.name}: {missing} to translate")


if __name__ == "__main__":
    main()
