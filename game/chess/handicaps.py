"""Chess odds. By custom the giver loses the f-pawn or a piece on the queen's side."""

from dataclasses import replace

from game.chess.moves import GRID
from game.chess.position import START_FEN, parse_fen
from game.grid import EMPTY, put
from game.rules import Side

_REMOVED = {"pawn": "f2", "knight": "b1", "bishop": "c1", "rook": "a1", "queen": "d1"}


def _start_without(name: str, giver: Side) -> str:
    start = parse_fen(START_FEN)
    square = GRID.seen_by(giver, GRID.by_name[name])
    rooks = tuple(rook for rook in start.castling if rook != square)
    return replace(start, board=put(start.board, square, EMPTY), castling=rooks).fen


HANDICAPS = {
    handicap: {giver: _start_without(name, giver) for giver in Side}
    for handicap, name in _REMOVED.items()
}
