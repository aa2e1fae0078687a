"""Moves that hardly any person plays in the opening without a reason, however weak they are."""

from typing import Any

from game.line import Line
from game.rules import Position, Rules

_OPENING_MOVES = 15
_FULL_BOARD = 24  # pieces


def odd_moves(rules: Rules[Any], line: Line) -> set[str]:
    position: Position = rules.parse_fen(line.fen)
    is_full = sum(letter.isalpha() for letter in position.board) >= _FULL_BOARD
    if position.checked_square or position.move_number > _OPENING_MOVES or not is_full:
        return set()
    own_moves = line.moves[-2::-2]
    going_back = {move[2:4] + move[:2] for move in own_moves}
    return {
        move
        for move in position.legal_moves
        if not position.captured_by(move)
        and (move in going_back or _walks_the_king(position, move))
    }


def _walks_the_king(position: Position, move: str) -> bool:
    """Castling, which also moves a rook, is no walk."""
    if position.piece_on(move[:2]).lower() != "k":
        return False
    is_step = abs(ord(move[0]) - ord(move[2])) < 2
    return is_step and not position.piece_on(move[2:4]).isalpha()
