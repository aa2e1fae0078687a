"""Odds of moves (chấp tiên): the receiver begins with several, and the giver passes between them.

The FEN's third part counts them: `+2` if the side to move has two left, and `-1` if it must pass
so that the other can make one more.
"""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache

from game.fen import Fields, read_fields, write_fields
from game.grid import EMPTY, side_of
from game.rules import PASS, IllegalMove, InvalidPosition, Side
from game.xiangqi import legality, notation, validation
from game.xiangqi import position as plain
from game.xiangqi.moves import GRID
from game.xiangqi.position import Position


@dataclass(frozen=True)
class OddsPosition(Position):
    free_moves: int  # negative when they are the other side's

    @cached_property
    def fen(self) -> str:
        left = f"{self.free_moves:+}"
        fields = Fields(self.board, self.turn, left, "-", self.quiet_plies, self.move_number)
        return write_fields(fields, GRID)

    @cached_property
    def legal_moves(self) -> tuple[str, ...]:
        if self.free_moves < 0:
            return (PASS,)
        return tuple(move for move in super().legal_moves if not self.objection(move))

    def objection(self, move: str) -> str | None:
        """The code of what keeps a legal move from being a free one."""
        if not _is_at_home(self.turn, GRID.by_name[move[2:]]):  # as is every capture
            return "free-move-across-river"
        if self.free_moves > 1 and super().after(move).checked_square:
            return "free-move-checks"
        return None

    def captured_by(self, move: str) -> str | None:
        return None if move == PASS else super().captured_by(move)

    def after(self, move: str) -> Position:
        if move == PASS:
            return self.passed()
        return with_free_moves(super().after(move), -max(self.free_moves - 1, 0))

    def passed(self) -> Position:
        return with_free_moves(super().passed(), max(-self.free_moves, 0))


def with_free_moves(position: Position, count: int) -> Position:
    if not count:
        return position
    board, turn = position.board, position.turn
    return OddsPosition(board, turn, position.quiet_plies, position.move_number, count)


def _is_at_home(side: Side, square: int) -> bool:
    return GRID.rank(GRID.seen_by(side, square)) < 5


def parse_fen(fen: str) -> Position:
    return _parse_with_count(fen) if re.search(r"\s[-+][1-3]\s", fen) else plain.parse_fen(fen)


@lru_cache(maxsize=64)
def _parse_with_count(fen: str) -> Position:
    count = read_fields(fen, GRID, "kabnrcphe").castling
    is_count = re.fullmatch("[-+][1-3]", count)
    return with_free_moves(plain.parse_fen(fen), int(count) if is_count else 0)


def validate(position: Position) -> None:
    validation.validate(position)
    if isinstance(position, OddsPosition):
        pieces = [(at, piece) for at, piece in enumerate(position.board) if piece != EMPTY]
        is_opening = len(pieces) == 32 and all(_is_at_home(side_of(p), at) for at, p in pieces)
        if position.checked_square or not is_opening:
            raise InvalidPosition("impossible-free-moves")


def set_up(fen: str) -> Position:
    validate(position := parse_fen(fen))
    return position


def check_move(position: Position, move: str) -> None:
    if not isinstance(position, OddsPosition):
        legality.check_move(position, move)
    elif position.free_moves > 0:
        legality.check_move(position, move)
        if objection := position.objection(move):
            raise IllegalMove(objection)
    elif move != PASS:
        raise IllegalMove("giver-must-pass")


def write_move(position: Position, move: str, style: str) -> str:
    return "--" if move == PASS else notation.write_move(position, move, style)
