"""Bring the catalogues up to date with the source: python -m tools.translations

New texts are added untranslated, and texts that are no longer used are removed.
"""

from babel.messages import Catalog, extract, pofile

from kyquan.i18n import CATALOGUES
from tools.environment import ROOT

_SOURCES = {
    "kyquan": ("py", "python"),
    "templates": ("html", "jinja2"),
    "static/js": ("js", "javascript"),
}
_KEYWORDS = {**extract.DEFAULT_KEYWORDS, "marked": None, "t": None}
_OPTIONS = {"parse_template_string": "true", "silent": "false"}


def texts_in_source() -> Catalog:
    catalogue = Catalog()
    for folder, (suffix, method) in _SOURCES.items():
        for file in sorted((ROOT / folder).rglob(f"*.{suffix}")):
            found = extract.extract_from_file(method, file, _KEYWORDS, options=_OPTIONS)
            for _, text, _, context in found:
                place = file.relative_to(ROOT).as_posix()
                catalogue.add(text, locations=[(place, 0)], context=context)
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
