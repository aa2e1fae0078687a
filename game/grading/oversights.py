"""Mistakes that stay mistakes when a game is so one-sided that its winning chances stand still."""

from collections.abc import Mapping
from typing import Any

from game.grading.chances import CURVES, Label
from game.grading.survey import Opinion
from game.rules import Position, Rules

SHORT_MATE = 3  # moves
_HOPELESS_MATE = 5  # nothing that is played against such a mate is held against the player
_PIECE, _GREAT_PIECE = 2, 5  # in pawns
_DECIDED_CHANCE = 90
_SCORE_DROP = 100


def oversight(
    rules: Rules[Any], position: Position, move: str, before: Opinion, after: Opinion
) -> Label | None:
    """The label for a short mate that was missed or allowed, or a piece that was given away."""
    if move == before.moves[0] or (before.mated_in or 99) <= _HOPELESS_MATE or after.mated_in == 0:
        return None
    if (allowed := after.mate_in) and allowed <= SHORT_MATE:
        return Label.BLUNDER if allowed == 1 else Label.MISTAKE
    still_mates_in = (after.mated_in or 99) + 1
    if (missed := before.mate_in) and missed <= SHORT_MATE < still_mates_in:
        return Label.BLUNDER if missed == 1 else Label.MISTAKE
    if still_mates_in <= SHORT_MATE:
        return Label.INACCURACY if missed and missed < still_mates_in else None
    return _piece_given_away(rules, position, move, before, after)


def _piece_given_away(
    rules: Rules[Any], position: Position, move: str, before: Opinion, after: Opinion
) -> Label | None:
    # The engine may show that it was a sacrifice. Far ahead or behind, its scores say little.
    is_decided = CURVES[rules.name].chance(abs(before.score)) >= _DECIDED_CHANCE
    if before.score + after.score < _SCORE_DROP and not is_decided:
        return None
    lost, capture = left_hanging(rules, position, move)
    if lost < _PIECE or lost - left_hanging(rules, position, before.moves[0])[0] < _PIECE:
        return None
    if before.score + after.score < _SCORE_DROP and not _is_kept(
        rules, position, move, after, capture
    ):
        return None
    return Label.BLUNDER if lost >= _GREAT_PIECE else Label.MISTAKE


def _is_kept(
    rules: Rules[Any], position: Position, move: str, after: Opinion, capture: str
) -> bool:
    """Whether the engine takes the piece too, and its line does not win it back."""
    if not rules.is_certain(position, move):
        return False  # the line follows from what came of the move, which is luck
    if not after.moves or after.moves[0][2:4] != capture[2:4]:
        return False
    lost = 0.0
    for index, each in enumerate((move, *after.moves[:6])):
        lost += _worth(rules.values, position, each) * (1 if index % 2 else -1)
        position = position.after(each)
    return lost >= _PIECE


def left_hanging(rules: Rules[Any], position: Position, move: str) -> tuple[float, str]:
    """The most that a move lets the other side win by an exchange on one square, and how."""
    after = position.after(move)
    captures = (each for each in after.legal_moves if after.captured_by(each))
    gain, capture = max(
        ((_exchange(rules.values, after, each), each) for each in captures), default=(0, "")
    )
    return gain - _worth(rules.values, position, move), capture


def _exchange(values: Mapping[str, float], position: Position, capture: str) -> float:
    """What a capture wins, if each side takes back with its least piece while that pays."""
    after = position.after(capture)
    replies = [each for each in after.legal_moves if each[2:4] == capture[2:4]]
    won = _worth(values, position, capture)
    if not replies:
        return won
    least = min(replies, key=lambda each: values[after.piece_on(each[:2]).lower()])
    return won - max(_exchange(values, after, least), 0)


def _worth(values: Mapping[str, float], position: Position, move: str) -> float:
    """What it takes, and what a promotion adds."""
    victim, promoted = position.captured_by(move), move[4:]
    return (values[victim.lower()] if victim else 0) + (values[promoted] - 1 if promoted else 0)
