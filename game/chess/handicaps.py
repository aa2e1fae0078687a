"""Chess odds. By custom the giver loses the f-pawn or a piece on the queen's side."""

from dataclasses import replace

from game.chess.moves import GRID
from game.chess.position import START_FEN, parse_fen
from game.grid import EMPTY, piece_of, put
from game.rules import Side

_REMOVED = {"pawn": "f2", "knight": "b1", "bishop": "c1", "rook": "a1", "queen": "d1"}


def _start_without(name: str, giver: Side) -> str:
    start = parse_fen(START_FEN)
    board = put(start.board, GRID.seen_by(giver, GRID.by_name[name]), EMPTY)
    lost_right = piece_of(giver, "q") if name == "a1" else ""
    return replace(start, board=board, castling=start.castling.replace(lost_right, "")).fen


HANDICAPS = {
    handicap: {giver: _start_without(name, giver) for giver in Side}
    for handicap, name in _REMOVED.items()
}
