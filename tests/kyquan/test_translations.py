import ast
import re

import pytest
from babel.messages import pofile

from game.rules import Reason
from kyquan.factory import REFUSALS
from kyquan.web.i18n import CATALOGUES, LANGUAGES
from kyquan.web.vocabulary import vocabulary
from tools.environment import ROOT
from tools.translations import texts_in_source


def placeholders(text):
    return sorted(re.findall(r"%\(\w+\)s|\{\w+\}", text))


@pytest.mark.parametrize("language", LANGUAGES.keys() - {"en"})
def test_every_text_is_translated(language):
    with (CATALOGUES / f"{language}.po").open("rb") as file:
        catalogue = pofile.read_po(file)
    source = texts_in_source()
    for text in list(source)[1:]:
        entry = catalogue.get(text.id, text.context)
        assert entry, f"Run python -m tools.translations for: {text.id}"
        assert entry.string, f"Not translated: {text.id}"
        assert not entry.fuzzy
        assert placeholders(entry.string) == placeholders(text.id)
        # Scripts are sent only the entries that name a script.
        assert {file for file, _ in entry.locations} == {file for file, _ in text.locations}, (
            text.id
        )
    assert len(catalogue) == len(source), "Run python -m tools.translations to drop unused texts"


def test_every_refusal_has_a_sentence_and_every_sentence_a_refusal():
    raised, mentioned = set(), set()
    for file in [*(ROOT / "game").rglob("*.py"), *(ROOT / "kyquan").rglob("*.py")]:
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            name = isinstance(node, ast.Call) and getattr(node.func, "id", "")
            if name in ("Refusal", "IllegalMove", "InvalidPosition"):
                raised |= strings_in(node.args[0])
            elif file.name == "legality.py" and isinstance(node, ast.Constant):
                raised |= {text for text in strings_in(node) if re.fullmatch(r"\w+(-\w+)+", text)}
            if not file.name.endswith("refusals.py") and isinstance(node, ast.Constant):
                mentioned.add(node.value)
    assert {code for code in raised if "-" in code} <= REFUSALS.keys() <= mentioned


def strings_in(tree):
    values = (node.value for node in ast.walk(tree) if isinstance(node, ast.Constant))
    return {value for value in values if isinstance(value, str)}


def test_every_ending_has_words():
    script = (ROOT / "static/js/describe.js").read_text(encoding="utf-8")
    assert [reason for reason in Reason if not re.search(f'\\n +"?{reason}"?:', script)] == []


@pytest.mark.usefixtures("in_app")
def test_each_game_has_its_words(rules):
    words = vocabulary()[rules.name]
    assert words.handicaps.keys() == rules.handicaps.keys()
    assert tuple(words.notations) == tuple(words.examples) == rules.notations
    assert words.exports.keys() == rules.records.notations.keys()
    assert set(words.pieces) == set(rules.parse_fen(rules.start_fen).board.lower()) - {"."}
