"""Splits PGN, and moves pasted from a page, into tokens. Text is decoded before this sees it."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from game.catalog import GAMES
from game.chess.records import NEARLY_A_CHESS_MOVE
from game.xiangqi.records import CHINESE_MOVE, NEARLY_IN_WORDS

GLYPHS = {"!": 1, "?": 2, "!!": 3, "??": 4, "!?": 5, "?!": 6, "=": 10, "∞": 13, "=/∞": 44}
GLYPHS |= {"+=": 14, "+/=": 14, "⩲": 14, "=+": 15, "=/+": 15, "-/=": 15, "⩱": 15}
GLYPHS |= {"±": 16, "+/-": 16, "∓": 17, "-/+": 17, "+-": 18, "-+": 19}
NULL_MOVES = ("--", "Z0", "0000", "@@@@")

_PATTERNS = (each for rules in GAMES.values() for each in rules.records.move_patterns)
# The more elaborate patterns first, so that `Tg5 . 1` is not cut short as the chess move `Tg5`.
_MOVE = "|".join([*sorted(dict.fromkeys(_PATTERNS), key=len, reverse=True), *NULL_MOVES])
# In pasted text the next move number may touch a move, as in `炮2平32.兵三进一`.
# And `c8` is no chess move when it is only the start of Xiangqi's `c8.7`, nor is `P2-5`
# the whole of Cờ úp's `P2-5=M`.
_GOES_ON = r"[A-Za-z0-9]|[-+=./][1-9](?![-/]?\d)|(?<=[-+=./][1-9])=[A-Za-z](?:x[A-Za-z])?\b"
_MOVE_END = rf"(?:(?!{_GOES_ON})|(?=ep\b|e\.p|\d{{1,3}}\.(?!\d\b)))"
_MATE = r"[xх×](?=\.?\s*(?:$|[01]\s?[-:]))"  # as Russian books write it
_SUFFIX = r"(?:\s?e\.?p\b\.?)?(?:\+{1,2}(?![-/=]|[A-Za-z][-+=.])|#)?"
_STAR = r"(?<!\S)\*(?=\s*$|\s+(?:\d|[^\W\d]{1,2}\d))"  # and not the bullet of a sentence
_RESULT = rf"1\s?[-:]\s?0|0\s?[-:]\s?1|1[/⁄]2(?:\s?[-:]\s?1[/⁄]2)?|0[.,]5-0[.,]5|{_STAR}"
_GLYPH = "|".join(map(re.escape, sorted(GLYPHS, key=len, reverse=True)))
_FORUM_MARKUP = r"(?i:\[/?(?:[biu]|color|size|font|center|quote|code)(?:=[^\]]{0,40})?\])"
_WORD = re.compile(
    rf"(?P<result>(?:{_RESULT})(?![\w-]))"
    rf"|(?P<move>(?:{_MOVE})(?:{_MOVE_END}|(?={_MATE})))(?:{_MATE}|{_SUFFIX})"
    rf"|(?P<miss>{NEARLY_IN_WORDS}|{NEARLY_A_CHESS_MOVE})"
    r"|(?P<number>\d{1,4}(?:\s?\.+(?:\s\.{2,})?|\)(?=\s|$)|:|、|(?=\s|$)))"
    rf"|\$(?P<glyph>\d{{1,3}})|(?P<sign>{_GLYPH})|{_FORUM_MARKUP}"
    r"|(?P<open>\(|\[(?=\s?\d+\.))|(?P<close>[)\]])|[\s,.;:|、。]+|\*+"
    rf"|(?P<word>(?:(?!\d{{0,3}}\.?(?:{CHINESE_MOVE}))[^\s()\[\],;*。])+)"
)
# Most lines of a large file are only this, and their words come again and again.
_PLAIN_PGN = re.compile(
    r"(?: ?(?:\d{1,3}\.{1,3}|(?:[KQRBN]?[a-h]?x?[a-h][1-8]|O-O(?:-O)?)[+#]?(?= |$)))++ ?"
)
# A word that is no move of any notation, but was probably meant as one.
_NEAR_MISS = re.compile(r"(?=.{2,8}$)[^\W\d_]{1,3}[-+=./x:]?\d.*|[O0]-[O0].*|.{1,2}[进進退平].?")
_MOVE_NUMBER = re.compile(r"([0-9]+)\s?[.)、][. ]*")


class Token(NamedTuple):
    kind: str  # tag, comment, unclosed, prose, taken, left, or the name of a group in _WORD
    text: str
    name: str = ""  # of a tag

    @property
    def move_number(self) -> int | None:
        """With no mark after it, a number is as likely a time or a year."""
        marked = self.kind == "number" and _MOVE_NUMBER.fullmatch(self.text)
        return int(marked[1]) if marked else None

    @property
    def is_near_miss(self) -> bool:
        return self.kind == "miss" or (
            self.kind == "word" and bool(_NEAR_MISS.fullmatch(self.text))
        )


def located(text: str) -> Iterator[tuple[int, Token]]:
    """The tokens of a plain text, each with where it begins."""
    for found in _WORD.finditer(text):
        if found.lastgroup:
            yield found.start(), Token(found.lastgroup, found[found.lastgroup])


def plain_pgn(text: str) -> list[Token] | None:
    """The quick way, for a text with nothing but numbers and moves in SAN."""
    if not _PLAIN_PGN.fullmatch(text):
        return None
    return [token for word in text.split() for token in _known_word(word)]


@lru_cache(maxsize=8192)
def _known_word(word: str) -> list[Token]:
    return [token for _, token in located(word)]
