"""What a line proves when it is played out by the rules: a mate, or a gain of material."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from game.line import Line
from game.rules import Outcome, Position, Rules, Side

_VALUES: dict[str, dict[str, float]] = {
    "chess": {"p": 1, "n": 3, "b": 3, "r": 5, "q": 9},
    "xiangqi": {"p": 1, "a": 2, "b": 2, "n": 4, "c": 4.5, "r": 9},
}
_WORTH_SAYING = 2  # more than a pawn
_SHOWN_PLIES = 8


class Gain(NamedTuple):
    value: float
    piece: str  # the best that was won, as a FEN letter in lower case
    price: str | None  # the best that was given for it, pawns aside


class Proof(NamedTuple):
    moves: tuple[str, ...]  # the part of the line that is worth showing
    mating_side: Side | None = None
    gaining_side: Side | None = None
    gain: Gain | None = None


def prove(rules: Rules[Any], line: Line, moves: Sequence[str]) -> Proof:
    """A mate is shown whole. Any other line is cut short where no exchange is under way."""
    positions = [rules.parse_fen(line.fen)]
    settled = 0
    for count, move in enumerate(moves, 1):
        before, line = positions[-1], line.then(rules, move)
        positions.append(after := rules.parse_fen(line.fen))
        if isinstance(outcome := rules.judge(line.recent), Outcome):
            if outcome.winner and not after.legal_moves:
                return Proof(tuple(moves[:count]), mating_side=outcome.winner)
            moves = moves[:count]
            break
        is_quiet = not (before.captured_by(move) or before.checked_square or after.checked_square)
        if is_quiet and count > 1 and (count <= _SHOWN_PLIES or not settled):
            settled = count
    shown = tuple(moves[: settled or _SHOWN_PLIES])
    for side in Side:
        if gain := _gain(_VALUES[rules.name], positions[0], positions[settled], side):
            return Proof(shown, gaining_side=side, gain=gain)
    return Proof(shown)


def _gain(values: dict[str, float], before: Position, after: Position, side: Side) -> Gain | None:
    change = _surplus(after, side)
    change.subtract(_surplus(before, side))
    value = sum(values.get(piece, 0) * count for piece, count in change.items())
    # A promotion is a gain too, but of no piece that the other side had.
    taken = _pieces(before, side.other) - _pieces(after, side.other)
    won = [piece for piece in +change if piece in taken and values[piece] >= _WORTH_SAYING]
    given = [piece for piece in -change if values[piece] >= _WORTH_SAYING]
    if value < _WORTH_SAYING or not won:
        return None
    worth = values.__getitem__
    return Gain(value, max(won, key=worth), max(given, key=worth) if given else None)


def _surplus(position: Position, side: Side) -> Counter[str]:
    surplus = _pieces(position, side)
    surplus.subtract(_pieces(position, side.other))
    return surplus


def _pieces(position: Position, side: Side) -> Counter[str]:
    is_own = str.isupper if side is Side.FIRST else str.islower
    return Counter(letter.lower() for letter in position.board if is_own(letter))
