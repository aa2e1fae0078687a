"""Keeps the engine within the repetition rules, by asking the referee's own rules at the root.

The search knows perpetual check. A chase is too costly to judge at every node.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from game.line import Line
from game.rules import (
    Outcome,
    Reason,
    RepetitionWarning,
    Rules,
    Side,
    occurrences,
    without_counters,
)

_FORFEITS = (Reason.PERPETUAL_CHECK, Reason.PERPETUAL_CHASE)
_SAFE, _WARNED, _LOST = range(3)


def safest_moves(rules: Rules[Any], line: Line, moves: Sequence[str]) -> Sequence[str]:
    """Those moves that come least close to losing by repetition, now or after any reply."""
    visits = Counter(without_counters(visit.fen) for visit in line.recent)
    if max(visits.values()) < 2 or not moves:
        return moves
    repeated = {fen for fen, count in visits.items() if count >= 2}
    boards = {rules.parse_fen(fen).board for fen in repeated}
    side = rules.parse_fen(line.fen).turn
    risks = {move: _risk(rules, line.then(rules, move), side, boards) for move in moves}
    least = min(risks.values())
    return [move for move in moves if risks[move] == least]


def _risk(rules: Rules[Any], line: Line, side: Side, repeated_boards: set[str]) -> int:
    position = rules.parse_fen(line.fen)
    risk = _blame(rules, line, side)
    # A reply changes two squares, so most positions need no look at their replies.
    if any(sum(map(str.__ne__, position.board, board)) == 2 for board in repeated_boards):
        for reply in position.legal_moves:
            if position.after(reply).board in repeated_boards:
                risk = max(risk, _blame(rules, line.then(rules, reply), side))
    return risk


def _blame(rules: Rules[Any], line: Line, side: Side) -> int:
    if len(occurrences(line.recent)) < 3:
        return _SAFE
    match rules.judge(line.recent):
        case Outcome(reason, winner) if reason in _FORFEITS and winner is not side:
            return _LOST
        case RepetitionWarning(outcome) if outcome.winner is side.other:
            return _WARNED
    return _SAFE
