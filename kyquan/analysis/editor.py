"""What the position editor is told about the pieces that stand on its board."""

from itertools import product
from string import ascii_lowercase
from typing import Any

from game.line import Line
from game.rules import InvalidPosition, Position, Rules
from kyquan.analysis.positions import ruling
from kyquan.payloads import Json
from kyquan.refusals import explain

_RIGHTS, _PASSED = 2, 3  # the parts of a FEN for castling and en passant


def examine(rules: Rules[Any], fen: str, *, is_typed: bool) -> Json:
    """Refuses a FEN that cannot be read, and says what is wrong with one that cannot be played.

    Moving pieces can spoil the right to castle or to take en passant. That right is then dropped,
    unless it was typed.
    """
    written = rules.parse_fen(fen).fen
    try:
        position = (rules.set_up if is_typed else rules.records.set_up)(fen)
    except InvalidPosition as problem:
        return {"fen": written, "problem": explain(problem) | problem.details}
    squares = map("".join, product(ascii_lowercase[:8], "36"))
    return {
        "fen": position.fen,
        "check": position.checked_square,
        "rights": [right for right in rights_in(rules) if _allows(rules, position, _RIGHTS, right)],
        "passed": [square for square in squares if _allows(rules, position, _PASSED, square)],
    } | ruling(rules, Line.starting_at(position).recent)


def rights_in(rules: Rules[Any]) -> str:
    """The castling rights that a game has."""
    return rules.start_fen.split()[_RIGHTS].strip("-")


def _allows(rules: Rules[Any], position: Position, part: int, value: str) -> bool:
    parts = position.fen.split()
    parts[part] = value
    try:
        return bool(rules.set_up(" ".join(parts)).fen.split()[part] == value)
    except InvalidPosition:
        return False
