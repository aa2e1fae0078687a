"""Why a Xiangqi move is refused."""

import re

from game.grid import EMPTY, PIECES_OF, moved
from game.rules import IllegalMove
from game.xiangqi.moves import (
    GRID,
    STEPS,
    are_generals_facing,
    is_in_check,
    kind_of,
    patterns,
    targets,
)
from game.xiangqi.position import Position

_BLOCKED = {"n": "horse-blocked", "b": "elephant-blocked"}
_OUT_OF_BOUNDS = {
    "k": "outside-palace",
    "a": "outside-palace",
    "b": "elephant-across-river",
    "p": "soldier-before-river",
}


def check_move(position: Position, move: str) -> None:
    if not re.fullmatch("[a-i][0-9][a-i][0-9]", move):
        raise IllegalMove("malformed-move")
    board, own = position.board, PIECES_OF[position.turn]
    origin, target = GRID.ends(move)
    if board[origin] not in own:
        raise IllegalMove("no-piece" if board[origin] == EMPTY else "not-your-piece")
    if board[target] in own:
        raise IllegalMove("own-piece-there")
    if target not in targets(board, origin):
        raise IllegalMove(_why_out_of_reach(board, origin, target))
    after = moved(board, origin, target)
    if are_generals_facing(after):
        raise IllegalMove("generals-facing")
    if is_in_check(after, position.turn):
        raise IllegalMove("general-in-check")


def _why_out_of_reach(board: str, origin: int, target: int) -> str:
    piece, kind = board[origin], kind_of(board[origin])
    step = (GRID.file(target) - GRID.file(origin), GRID.rank(target) - GRID.rank(origin))
    if piece in STEPS:
        if target in STEPS[piece][origin]:
            return _BLOCKED[kind]
        return _OUT_OF_BOUNDS[kind] if step in patterns(piece) else "wrong-pattern"
    if 0 not in step:
        return "wrong-pattern"
    return "cannon-needs-screen" if kind == "c" and board[target] != EMPTY else "path-blocked"
