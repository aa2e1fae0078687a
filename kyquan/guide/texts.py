"""A guide's Markdown as HTML. Its links are relative, so that it reads in the repository too."""

import re
from functools import cache
from typing import NamedTuple

from markdown_it import MarkdownIt

from kyquan.settings import RESOURCES
from kyquan.web import assets

FOLDER = RESOURCES / "static/guide"
READERS = ("host", "teacher", "organiser")

_PICTURE = re.compile(r'<p><img src="(.+?)" alt="(.+?)" /></p>')
_OTHER_GUIDE = re.compile(r'href="(\w+)\.md"')


class Guide(NamedTuple):
    title: str
    html: str


@cache
def guide(language: str, reader: str) -> Guide:
    heading, _, body = (FOLDER / language / f"{reader}.md").read_text("utf-8").partition("\n")
    folder = assets.url(f"guide/{language}")
    # A picture links to itself, since it is small on a phone.
    figure = (
        rf'<figure><a href="{folder}/\1"><img src="{folder}/\1" alt="\2" loading="lazy"></a>'
        r'<figcaption aria-hidden="true">\2</figcaption></figure>'
    )
    html = _PICTURE.sub(figure, MarkdownIt().enable("table").render(body))
    return Guide(heading.removeprefix("# "), _OTHER_GUIDE.sub(r'href="/guide/\1"', html))
