"""What the position editor is told about the pieces that stand on its board."""

from itertools import product
from string import ascii_lowercase
from typing import Any

from msgspec.structs import asdict

from game.line import Line
from game.rules import InvalidPosition, Position, Rules
from kyquan.analysis.positions import playable
from kyquan.analysis.views import Arranged, Misarranged
from kyquan.web.refusals import explain

_RIGHTS, _PASSED = 2, 3  # the parts of a FEN for castling and en passant


def examine(rules: Rules[Any], fen: str, *, is_typed: bool) -> Arranged | Misarranged:
    """Refuses a FEN that cannot be read, and says what is wrong with one that cannot be played.

    Moving pieces can spoil the right to castle or to take en passant. That right is then dropped,
    unless it was typed.
    """
    written = rules.parse_fen(fen).fen
    try:
        position = (rules.set_up if is_typed else rules.records.set_up)(fen)
    except InvalidPosition as problem:
        return Misarranged(written, {**explain(problem), **problem.details})
    squares = map("".join, product(ascii_lowercase[:8], "36"))
    return Arranged(
        **asdict(playable(rules, None, "", position, Line.starting_at(position).recent)),
        rights=[right for right in rights_in(rules) if _allows(rules, position, _RIGHTS, right)],
        passed=[square for square in squares if _allows(rules, position, _PASSED, square)],
    )


def rights_in(rules: Rules[Any]) -> str:
    """The castling rights that a game has."""
    field = rules.start_fen.split()[_RIGHTS]
    return field if field.isalpha() else ""


def _allows(rules: Rules[Any], position: Position, part: int, value: str) -> bool:
    parts = position.fen.split()
    parts[part] = value
    try:
        return bool(rules.set_up(" ".join(parts)).fen.split()[part] == value)
    except InvalidPosition:
        return False
