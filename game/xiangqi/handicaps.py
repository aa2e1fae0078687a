"""Cờ chấp. A single piece comes off the giver's left. With odds of moves, the receiver begins."""

from dataclasses import replace

from game.grid import EMPTY, put
from game.rules import Side
from game.xiangqi.free_moves import with_free_moves
from game.xiangqi.moves import GRID
from game.xiangqi.position import START_FEN, parse_fen

_REMOVED = {"horse": ["b0"], "cannon": ["b2"], "two-horses": ["b0", "h0"], "chariot": ["a0"]}
_FREE_MOVES = {"two-moves": 2, "three-moves": 3}


def _start_without(names: list[str], giver: Side) -> str:
    start = parse_fen(START_FEN)
    board = start.board
    for name in names:
        square = GRID.by_name[name]
        board = put(board, square if giver is Side.FIRST else len(board) - 1 - square, EMPTY)
    return replace(start, board=board).fen


def _start_ahead(count: int, giver: Side) -> str:
    return with_free_moves(replace(parse_fen(START_FEN), turn=giver.other), count).fen


HANDICAPS = {
    handicap: {giver: _start_without(names, giver) for giver in Side}
    for handicap, names in _REMOVED.items()
} | {
    handicap: {giver: _start_ahead(count, giver) for giver in Side}
    for handicap, count in _FREE_MOVES.items()
}
