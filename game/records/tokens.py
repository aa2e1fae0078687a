"""Splits PGN, and moves pasted from a page, into tokens. Text is decoded before this sees it."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from game.catalog import GAMES
from game.notation import plain_text
from game.xiangqi.records import NEARLY_IN_WORDS

GLYPHS = {"!": 1, "?": 2, "!!": 3, "??": 4, "!?": 5, "?!": 6, "=": 10, "∞": 13, "+=": 14, "⩲": 14}
GLYPHS |= {"=+": 15, "⩱": 15, "±": 16, "+/-": 16, "∓": 17, "-/+": 17, "+-": 18, "-+": 19}
NULL_MOVES = ("--", "Z0", "0000", "@@@@")

_PATTERNS = {
    each.pattern: None for rules in GAMES.values() for each in rules.records.dialects.values()
}
_MOVE = "|".join([*_PATTERNS, *NULL_MOVES])
_RESULT = r"1\s?[-:]\s?0|0\s?[-:]\s?1|1[/⁄]2\s?[-:]\s?1[/⁄]2|0[.,]5-0[.,]5|\*"
_GLYPH = "|".join(map(re.escape, sorted(GLYPHS, key=len, reverse=True)))
# In pasted text the next move number may touch a move, as in `炮2平32.兵三进一`.
# And `c8` is no chess move when it is only the start of Xiangqi's `c8.7`.
_MOVE_END = r"(?:(?![A-Za-z0-9]|[-+=./][1-9](?![-/]?\d))|(?=ep\b|e\.p|\d{1,3}\.(?!\d\b)))"
_WORD = re.compile(
    rf"(?P<result>(?:{_RESULT})(?![\w-]))"
    rf"|(?P<move>(?:{_MOVE}){_MOVE_END})(?:\s?e\.?p\b\.?)?(?:\+{{1,2}}(?![-/=]|[A-Za-z][-+=.])|#)?"
    rf"|(?P<miss>{NEARLY_IN_WORDS})"
    r"|(?P<number>\d{1,4}(?:\s?\.+|\)(?=\s)|:|、|(?=\s|$)))"
    rf"|\$(?P<glyph>\d{{1,3}})|(?P<sign>{_GLYPH})|(?P<open>\()|(?P<close>\))"
    r"|[\s,.;|、。]+|(?P<word>[^\s(),;]+)"
)
_ASIDE = re.compile(
    r'\[\s*(?P<name>\w{1,60})\s*["“](?:(?P<value>(?:[^"\\]|\\.){0,500})"|(?P<loose>.{0,500}?)["”])\s*\]'
    r"|\{(?P<comment>[^}]*)(?P<closed>\})?|;(?P<remark>.*)"
)
_FIRST_MOVE = re.compile(rf"(?<![\w.])1\s?\.+\s*(?:{_MOVE}){_MOVE_END}")
# A word that is no move of any notation, but was probably meant as one.
_NEAR_MISS = re.compile(
    r"(?=.{2,8}$)[^\W\d_]{1,3}[-+=./x:]?\d.*|[KQRBN](?:x|x?[a-h])[+#]?|[a-h]x[a-h]?|[O0]-[O0].*|.{1,2}[进進退平].?"
)


class Token(NamedTuple):
    kind: str  # tag, comment, unclosed, title, or the name of a group in _WORD
    text: str
    name: str = ""  # of a tag


def tokenise(lines: Iterable[str]) -> Iterator[Token]:
    open_comment = False
    last_kind = "result"  # of the last token that was no comment
    for whole_line in lines:
        if open_comment and whole_line.startswith('[Event "'):
            open_comment = False
            yield Token("unclosed", "")
        if whole_line.startswith("%") and not open_comment:
            continue
        line = "{" + whole_line if open_comment else whole_line
        open_comment, start = False, 0
        for aside in [*_ASIDE.finditer(line), None]:
            text = line[start : aside.start() if aside else None]
            for token in _words(text, after=last_kind):
                last_kind = token.kind
                yield token
            if aside is None:
                break
            start = aside.end()
            open_comment = aside["comment"] is not None and not aside["closed"]
            last_kind = "tag" if aside["name"] else last_kind
            yield from _aside(aside)
    if open_comment:
        yield Token("unclosed", "")


def _aside(found: re.Match[str]) -> Iterator[Token]:
    if found["name"]:
        value = found["loose"] if found["value"] is None else found["value"]
        yield Token("tag", re.sub(r'\\(["\\])', r"\1", value), found["name"])
    elif found["remark"] is not None and re.match(
        rf"\s*\d+\.\s*(?:{_MOVE})", plain_text(found["remark"])
    ):
        # Forums part their moves with semicolons, where PGN would begin a comment.
        yield from _words(found["remark"], after="move")
    else:
        yield Token("comment", found["comment"] or found["remark"] or "")


def _words(text: str, *, after: str) -> list[Token]:
    if not text.strip():
        return []
    plain = text if text.isascii() else plain_text(text)
    tokens = [
        Token(found.lastgroup, found[found.lastgroup])
        for found in _WORD.finditer(plain)
        if found.lastgroup
    ]
    kinds = [token.kind for token in tokens]
    leading = next((kind for kind in kinds if kind not in ("number", "open")), None)
    is_numbered_move = len(tokens) > 1 and kinds[0] == "number" and _is_near_miss(tokens[1])
    is_move_after_tags = after == "tag" and any(map(_is_near_miss, tokens[:1]))
    may_be_title = after in ("tag", "title", "result") and leading in ("word", "sign")
    if may_be_title and not (is_numbered_move or is_move_after_tags):
        if first := _FIRST_MOVE.search(plain):
            moves = _words(plain[first.start() :], after="move")
            return [Token("title", plain[: first.start()]), *moves]
        if kinds.count("move") < max(2, kinds.count("word")):
            return [Token("title", text)]
    return [Token("move", token.text) if _is_near_miss(token) else token for token in tokens]


def _is_near_miss(token: Token) -> bool:
    """The reader is given these as moves, so that it reports them."""
    return token.kind == "miss" or (token.kind == "word" and bool(_NEAR_MISS.fullmatch(token.text)))
