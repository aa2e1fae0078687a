"""What a line proves when it is played out by the rules: a mate, or a gain of material."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from game.line import Line
from game.rules import PASS, Outcome, Position, Rules, Side

_WORTH_SAYING = 2  # more than a pawn
_SHOWN_PLIES = 8


class Gain(NamedTuple):
    value: float
    piece: str  # the best that was won, as a FEN letter in lower case
    price: str | None  # the best that was given for it in the same exchange, pawns aside


class Proof(NamedTuple):
    moves: tuple[str, ...]  # the part of the line that is worth showing
    mating_side: Side | None = None
    gaining_side: Side | None = None
    gain: Gain | None = None


def prove(rules: Rules[Any], line: Line, moves: Sequence[str]) -> Proof:
    """A mate is shown whole. Any other line is cut short where no exchange is under way."""
    start = after = rules.parse_fen(line.fen)
    settled: list[int] = []
    for count, move in enumerate(moves, 1):
        if move != PASS and PASS in after.legal_moves:  # the engine knows no odds of moves
            moves = moves[: count - 1]
            break
        before, after, line = after, after.after(move), line.then(rules, move)
        if isinstance(outcome := rules.judge(line.recent), Outcome):
            has_mated = outcome.winner and not after.legal_moves
            return Proof(tuple(moves[:count]), mating_side=outcome.winner if has_mated else None)
        is_forcing = before.captured_by(move) or before.checked_square or after.checked_square
        if count > 1 and not is_forcing:
            settled.append(count)
    if not settled:
        return Proof(tuple(moves[:_SHOWN_PLIES]))
    cut = max((count for count in settled if count <= _SHOWN_PLIES), default=min(settled))
    values, shown = rules.values, tuple(moves[:cut])
    for side in Side:
        gain, kept = (_gain(values, start, moves[:end], side) for end in (cut, max(settled)))
        # What is given back later in the line was only a sacrifice.
        if gain and kept and kept.value >= gain.value - 1:
            return Proof(shown, gaining_side=side, gain=gain)
    return Proof(shown)


def _gain(
    values: Mapping[str, float], position: Position, moves: Sequence[str], side: Side
) -> Gain | None:
    """What the whole line wins, named after the one exchange in it that wins most."""
    exchanges, before = _exchanges(position, moves, side), _lead(values, position, side)
    for move in moves:
        position = position.after(move)

    def worth(taken: Counter[str]) -> float:
        return sum(values[piece] * count for piece, count in taken.items())

    best = max(exchanges, key=worth, default=Counter[str]())
    won, given = (
        max(
            (piece for piece in each if values[piece] >= _WORTH_SAYING),
            key=values.__getitem__,
            default=None,
        )
        for each in (+best, -best)
    )
    value = _lead(values, position, side) - before
    is_clear = min(value, worth(best)) >= _WORTH_SAYING
    return Gain(value, won, given) if won and is_clear else None


def _exchanges(position: Position, moves: Sequence[str], side: Side) -> list[Counter[str]]:
    """In each, what `side` takes less what it gives. One goes on if the last taker is taken."""
    found: list[Counter[str]] = []
    takers: dict[str, Counter[str]] = {}  # by the square on which each has stood since it took
    for move in moves:
        takers.pop(move[:2], None)
        if victim := position.captured_by(move):
            if move[2:4] not in takers:
                takers[move[2:4]] = Counter()
                found.append(takers[move[2:4]])
            takers[move[2:4]][victim.lower()] += 1 if position.turn is side else -1
        position = position.after(move)
    return found


def _lead(values: Mapping[str, float], position: Position, side: Side) -> float:
    pieces = filter(str.isalpha, position.board)
    first_leads = sum(values[each.lower()] * (1 if each.isupper() else -1) for each in pieces)
    return first_leads if side is Side.FIRST else -first_leads
