"""Splits PGN, and moves pasted from a page, into tokens. Text is decoded before this sees it."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from game.catalog import GAMES
from game.chess.records import NEARLY_A_CHESS_MOVE
from game.notation import plain_text
from game.xiangqi.records import CHINESE_MOVE, NEARLY_IN_WORDS

GLYPHS = {"!": 1, "?": 2, "!!": 3, "??": 4, "!?": 5, "?!": 6, "=": 10, "∞": 13, "+=": 14, "⩲": 14}
GLYPHS |= {"=+": 15, "⩱": 15, "±": 16, "+/-": 16, "∓": 17, "-/+": 17, "+-": 18, "-+": 19}
NULL_MOVES = ("--", "Z0", "0000", "@@@@")

_PATTERNS = (each.pattern for rules in GAMES.values() for each in rules.records.dialects.values())
# The more elaborate patterns first, so that `Tg5 . 1` is not cut short as the chess move `Tg5`.
_MOVE = "|".join([*sorted(dict.fromkeys(_PATTERNS), key=len, reverse=True), *NULL_MOVES])
# In pasted text the next move number may touch a move, as in `炮2平32.兵三进一`.
# And `c8` is no chess move when it is only the start of Xiangqi's `c8.7`.
_MOVE_END = r"(?:(?![A-Za-z0-9]|[-+=./][1-9](?![-/]?\d))|(?=ep\b|e\.p|\d{1,3}\.(?!\d\b)))"
_SUFFIX = r"(?:\s?e\.?p\b\.?)?(?:\+{1,2}(?![-/=]|[A-Za-z][-+=.])|#)?"
_RESULT = r"1\s?[-:]\s?0|0\s?[-:]\s?1|1[/⁄]2(?:\s?[-:]\s?1[/⁄]2)?|0[.,]5-0[.,]5|(?<!\S)\*(?!\S)"
_GLYPH = "|".join(map(re.escape, sorted(GLYPHS, key=len, reverse=True)))
_FORUM_MARKUP = r"(?i:\[/?(?:[biu]|color|size|font|center|quote|code)(?:=[^\]]{0,40})?\])"
_WORD = re.compile(
    rf"(?P<result>(?:{_RESULT})(?![\w-]))"
    rf"|(?P<move>(?:{_MOVE}){_MOVE_END}){_SUFFIX}"
    rf"|(?P<miss>{NEARLY_IN_WORDS}|{NEARLY_A_CHESS_MOVE})"
    r"|(?P<number>\d{1,4}(?:\s?\.+|\)(?=\s|$)|:|、|(?=\s|$)))"
    rf"|\$(?P<glyph>\d{{1,3}})|(?P<sign>{_GLYPH})|{_FORUM_MARKUP}"
    r"|(?P<open>\(|\[(?=\s?\d+\.))|(?P<close>[)\]])|[\s,.;:*|、。]+"
    rf"|(?P<word>(?:(?!\d{{0,3}}\.?{CHINESE_MOVE})[^\s()\[\],;*。])+)"
)
_ASIDE = re.compile(
    r'\[\s*(?P<name>\w{1,60})\s*["“]'
    r'(?:(?P<value>(?:[^"\\]|\\.){0,500})"|(?P<loose>.{0,500}?)["”])\s*\]'
    r"|\{(?P<comment>[^}]*)(?P<closed>\})?|;(?P<remark>.*)"
)
# Most lines of a large file are only this, and their words come again and again.
_PLAIN_PGN = re.compile(
    r"(?: ?(?:\d{1,3}\.{1,3}|(?:[KQRBN]?[a-h]?x?[a-h][1-8]|O-O(?:-O)?)[+#]?(?= |$)))++ ?"
)
_FIRST_MOVE = re.compile(rf"(?<![\w.])1\s?\.+\s*(?:{_MOVE}){_MOVE_END}")
# A word that is no move of any notation, but was probably meant as one.
_NEAR_MISS = re.compile(r"(?=.{2,8}$)[^\W\d_]{1,3}[-+=./x:]?\d.*|[O0]-[O0].*|.{1,2}[进進退平].?")


class Token(NamedTuple):
    kind: str  # tag, comment, unclosed, prose, or the name of a group in _WORD
    text: str
    name: str = ""  # of a tag


def tokenise(lines: Iterable[str]) -> Iterator[Token]:
    is_in_comment = has_tags = False
    last_kind = "result"  # of the last token that was neither a comment nor prose
    for whole_line in lines:
        if is_in_comment and whole_line.startswith('[Event "'):
            is_in_comment = False
            yield Token("unclosed", "")
        if whole_line.startswith("%") and not is_in_comment:
            continue
        line = "{" + whole_line if is_in_comment else whole_line
        is_in_comment, start = False, 0
        for aside in [*_ASIDE.finditer(line), None]:
            for token in _text(line[start : aside.start() if aside else None], after=last_kind):
                last_kind = last_kind if token.kind == "prose" else token.kind
                yield token
            if aside is None:
                break
            start = aside.end()
            is_in_comment = aside["comment"] is not None and not aside["closed"]
            if aside["name"]:
                last_kind, has_tags = "tag", True
            yield from _aside(aside, has_tags)
    if is_in_comment:
        yield Token("unclosed", "")


def _aside(found: re.Match[str], has_tags: bool) -> list[Token]:
    if found["name"]:
        value = found["loose"] if found["value"] is None else found["value"]
        return [Token("tag", re.sub(r'\\(["\\])', r"\1", value), found["name"])]
    # Forums part their moves with semicolons, where PGN would begin a comment.
    tokens = _words(found["remark"] or "")
    kinds = [token.kind for token in tokens]
    if "move" in kinds and "word" not in kinds and not has_tags:
        return _with_misses_as_moves(tokens)
    return [Token("comment", found["comment"] or found["remark"] or "")]


def _text(text: str, *, after: str) -> list[Token]:
    """The tokens of a stretch of one line; or, if it is a title or a remark, one of prose."""
    if _PLAIN_PGN.fullmatch(text):
        return [token for word in text.split() for token in _known_word(word)]
    tokens = _words(text)
    kinds = [token.kind for token in tokens]
    leading = next((token for token in tokens if token.kind not in ("number", "open")), None)
    if leading is None or leading.kind not in ("word", "sign"):
        return _with_misses_as_moves(tokens)

    is_between_games = after in ("tag", "result")
    if _is_near_miss(leading) and (kinds[0] == "number" or after != "result"):
        is_prose = False
    elif is_between_games and (first := _FIRST_MOVE.search(plain := plain_text(text))):
        moves = _with_misses_as_moves(_words(plain[first.start() :]))
        return [Token("prose", plain[: first.start()]), *moves]
    elif is_between_games:
        is_prose = kinds.count("move") < max(2, kinds.count("word"))
    else:
        has_structure = {"open", "close", "result", "miss"} & set(kinds) or kinds[0] == "number"
        has_numbered_move = re.search(rf"\d\.+\s*(?:{_MOVE})", plain_text(text))
        is_prose = not (has_structure or has_numbered_move) and kinds.count(
            "word"
        ) > 2 * kinds.count("move")
    return [Token("prose", text)] if is_prose else _with_misses_as_moves(tokens)


def _words(text: str) -> list[Token]:
    matches = _WORD.finditer(text if text.isascii() else plain_text(text))
    return [Token(found.lastgroup, found[found.lastgroup]) for found in matches if found.lastgroup]


_known_word = lru_cache(maxsize=8192)(_words)


def _with_misses_as_moves(tokens: list[Token]) -> list[Token]:
    """The reader is given a near miss as a move, so that it reports it."""
    return [Token("move", token.text) if _is_near_miss(token) else token for token in tokens]


def _is_near_miss(token: Token) -> bool:
    return token.kind == "miss" or (token.kind == "word" and bool(_NEAR_MISS.fullmatch(token.text)))
