"""Reads X-FEN and Shredder-FEN."""

import re
from functools import lru_cache

from game.chess.castling import in_fen_order, rook_named
from game.chess.moves import GRID
from game.chess.position import Position, position_of
from game.fen import read_fields
from game.rules import InvalidPosition


@lru_cache(maxsize=2048)
def parse_fen(fen: str) -> Position:
    fields = read_fields(fen, GRID, "pnbrqk")
    if not re.fullmatch("-|[KQA-Hkqa-h]{1,4}", fields.castling):
        raise InvalidPosition("fen-castling-files")
    rooks = {rook_named(fields.board, letter) for letter in fields.castling.strip("-")}
    return position_of(fields, in_fen_order(rooks), is_chess960=True)
