"""What reading a written move takes in any game."""

import re
import unicodedata
from collections.abc import Callable, Sequence

from game.rules import IllegalMove


def plain_text(text: str) -> str:
    """Text without its full-width forms, typographic dashes and invisible characters."""
    text = re.sub("[\u200b-\u200f\ufe0e\ufe0f\ufeff]", "", unicodedata.normalize("NFKC", text))
    return re.sub("[\u2010-\u2015\u2212]", "-", text)


def tidy(text: str) -> str:
    """A move as typed, made plain and without spaces."""
    return "".join(plain_text(text).split())


def only_match(moves: Sequence[str], is_safe: Callable[[str], bool]) -> str:
    """The one safe move among those that fit a text; failing that, an unsafe one."""
    if not moves:
        raise IllegalMove("no-such-move")
    if len(moves) == 1:
        return moves[0]
    safe = [move for move in moves if is_safe(move)]
    if len(safe) > 1:
        raise IllegalMove("ambiguous-move")
    return (safe or moves)[0]
