"""Why a chess move is refused."""

import re

from game.chess.moves import GRID, RAYS, can_reach, targets
from game.chess.position import Position
from game.grid import EMPTY, PIECES_OF, put
from game.rules import IllegalMove

_MOVE = re.compile("[a-h][1-8][a-h][1-8][qrbn]?")


def check_move(position: Position, move: str) -> None:
    if not _MOVE.fullmatch(move):
        raise IllegalMove("malformed-move")
    board, own = position.board, PIECES_OF[position.turn]
    origin, target = GRID.ends(move)
    if board[origin] not in own:
        raise IllegalMove("no-piece" if board[origin] == EMPTY else "not-your-piece")
    if position.is_castling(move):
        if obstacle := position.castling_obstacle(move):
            raise IllegalMove(obstacle)
        return
    if board[target] in own:
        raise IllegalMove("own-piece-there")
    if not can_reach(board, origin, target, position.en_passant):
        raise IllegalMove(_why_out_of_reach(board, origin, target))
    if not position.is_safe(move[:4]):
        raise IllegalMove("king-in-check")
    if position.is_promotion(origin, target) != (len(move) == 5):
        raise IllegalMove("cannot-promote" if len(move) == 5 else "promotion-needed")


def _why_out_of_reach(board: str, origin: int, target: int) -> str:
    alone = put(EMPTY * 64, origin, board[origin])
    if target in targets(alone, origin):
        return "path-blocked" if board[origin].lower() in RAYS else "pawn-blocked"
    return "wrong-pattern"
