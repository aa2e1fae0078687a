"""The guides name only what is on the screen, and all that they point to exists."""

import re
from urllib.parse import urlsplit

import pytest

from kyquan.guide.texts import FOLDER, READERS
from kyquan.terminal import LANGUAGES, translations
from tools.environment import ROOT
from tools.translations import texts_in_source


@pytest.fixture(scope="module")
def interface():
    """The texts of pages and scripts, but for the guides' own."""
    return [
        text.id
        for text in texts_in_source()
        if any(not file.startswith(("templates/guide", "kyquan/cli")) for file, _ in text.locations)
    ]


def source(language, reader):
    return " ".join((FOLDER / language / f"{reader}.md").read_text("utf-8").split())


def labels(language, reader):
    return map(plain, re.findall(r"\*\*(.+?)\*\*", source(language, reader)))


def plain(text):
    """A guide gives an example where a label has a number."""
    return re.sub(r"\d+|\{(count|number)\}", "#", text)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("reader", READERS)
def test_what_is_in_bold_is_a_text_of_the_interface(interface, language, reader):
    """And each language names the same controls, in the same order."""
    known = {(plain(each), plain(translations(language).gettext(each))) for each in interface}
    named = list(zip(labels("en", reader), labels(language, reader), strict=True))
    assert named
    assert [pair for pair in named if pair not in known] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_picture_and_link_is_served_and_no_picture_is_spare(app, language):
    client, found = app.test_client(), set()
    client.set_cookie("language", language)
    for reader in READERS:
        assert f'href="/guide/{reader}"' in client.get("/guide").text
        article = client.get(f"/guide/{reader}").text.partition("<article")[2]
        found |= set(re.findall(r'<(?:a href|img src)="(.+?)"', article.partition("</article")[0]))
    assert [url for url in found if client.get(url).status_code != 200] == []
    pictures = {url for url in found if client.get(url).mimetype == "image/webp"}
    assert {url.partition("/guide/")[2] for url in pictures} == {
        f"{language}/{file.name}" for file in (FOLDER / language).glob("*.webp")
    }
    assert client.get("/guide/nobody").status_code == 404


def test_the_pictures_are_small():
    assert 0 < sum(file.stat().st_size for file in FOLDER.rglob("*.webp")) < 800_000


def test_the_manual_links_only_to_files_that_exist():
    pages = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *FOLDER.rglob("*.md")]
    links = [
        (page, urlsplit(target))
        for page in pages
        for target in re.findall(r"\]\((\S+?)\)", page.read_text("utf-8"))
    ]
    local = [page.parent / link.path for page, link in links if link.path and not link.scheme]
    assert [file for file in local if not file.exists()] == []
    for language, readme in {"en": "README.md", "vi": "README.vi.md"}.items():
        for reader in READERS:
            assert f"(static/guide/{language}/{reader}.md)" in (ROOT / readme).read_text("utf-8")
