"""What a line proves when it is played out by the rules: a mate, or a gain of material."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from game.line import Line
from game.rules import Outcome, Position, Rules, Side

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
    start = after = rules.parse_fen(line.fen)
    settled: dict[int, Position] = {}
    for count, move in enumerate(moves, 1):
        before, after, line = after, after.after(move), line.then(rules, move)
        if isinstance(outcome := rules.judge(line.recent), Outcome):
            has_mated = outcome.winner and not after.legal_moves
            return Proof(tuple(moves[:count]), mating_side=outcome.winner if has_mated else None)
        is_forcing = before.captured_by(move) or before.checked_square or after.checked_square
        if count > 1 and not is_forcing:
            settled[count] = after
    if not settled:
        return Proof(tuple(moves[:_SHOWN_PLIES]))
    cut = max((count for count in settled if count <= _SHOWN_PLIES), default=min(settled))
    values, shown = rules.values, tuple(moves[:cut])
    for side in Side:
        gain, kept = (_gain(values, start, settled[end], side) for end in (cut, max(settled)))
        # What is given back later in the line was only a sacrifice.
        if gain and kept and kept.value >= gain.value - 1:
            return Proof(shown, gaining_side=side, gain=gain)
    return Proof(shown)


def _gain(
    values: Mapping[str, float], before: Position, after: Position, side: Side
) -> Gain | None:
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
