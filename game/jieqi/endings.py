"""How a game of Cờ úp ends: by Xiangqi's law, with a covered piece as the piece of its point."""

from collections.abc import Sequence
from dataclasses import replace

from game.grid import PIECES_OF
from game.jieqi.position import Position, parse_fen
from game.rules import Outcome, RepetitionWarning, Side, Visit
from game.xiangqi import position as xiangqi
from game.xiangqi.endings import judge_by


def judge(recent: Sequence[Visit]) -> Outcome | RepetitionWarning | None:
    verdict = judge_by(lambda fen: parse_fen(fen).acting, can_win, recent)
    if isinstance(verdict, RepetitionWarning) and verdict.square:
        return replace(verdict, piece=parse_fen(recent[-1].fen).piece_on(verdict.square))
    return verdict


def can_win(position: Position | xiangqi.Position, side: Side) -> bool:
    """Whether a side has more than its general. Here every piece can cross the river."""
    return sum(piece in PIECES_OF[side] for piece in position.board) > 1
