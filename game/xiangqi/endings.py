"""How a game of Xiangqi ends on the board."""

from collections.abc import Callable, Sequence

from game.grid import piece_of
from game.rules import Outcome, Reason, RepetitionWarning, Side, Visit, occurrences
from game.xiangqi import repetition
from game.xiangqi.position import Position, parse_fen

_QUIET_PLY_LIMIT = 100
_CHECKS_COUNTED = 10


def judge(recent: Sequence[Visit]) -> Outcome | RepetitionWarning | None:
    return judge_by(parse_fen, can_win, recent)


def judge_by(
    read: repetition.Reader, can_win: Callable[[Position, Side], bool], recent: Sequence[Visit]
) -> Outcome | RepetitionWarning | None:
    """The law that Cờ úp shares, given how a FEN is read and what it takes to win."""
    position = read(recent[-1].fen)
    if not position.legal_moves:
        reason = Reason.CHECKMATE if position.checked_square else Reason.STALEMATE
        return Outcome(reason, winner=position.turn.other)
    if not any(can_win(position, side) for side in Side):
        return Outcome(Reason.INSUFFICIENT_MATERIAL)
    stood_at = occurrences(recent)
    # Masters often repeat to the third occurrence and then vary, so only the fourth is final.
    warning = repetition.verdict(recent[stood_at[-3] :], read) if len(stood_at) >= 3 else None
    if warning and len(stood_at) >= 4:
        return warning.outcome
    if _is_at_move_limit(recent, position.quiet_plies):
        return Outcome(Reason.MOVE_LIMIT)
    return warning


def can_win(position: Position, side: Side) -> bool:
    """Whether a side has a piece that can cross the river."""
    return any(piece in position.board for piece in piece_of(side, "rncp"))


def _is_at_move_limit(recent: Sequence[Visit], quiet_plies: int) -> bool:
    """Checks beyond a side's tenth do not count, so that they cannot run the limit out."""
    if quiet_plies < _QUIET_PLY_LIMIT:
        return False
    quiet = recent[1:][-quiet_plies:]
    checks = (sum(visit.is_check for visit in quiet[side::2]) for side in (0, 1))
    uncounted = sum(max(count - _CHECKS_COUNTED, 0) for count in checks)
    return quiet_plies - uncounted >= _QUIET_PLY_LIMIT
