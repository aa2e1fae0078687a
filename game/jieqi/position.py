"""A Cờ úp position, as somebody knows it.

A move is recorded with the mover's letter if it was covered, and then the victim's if that was
covered and is known: `b2b9Pn`. The letter's case tells which of the two it is.
"""

import re
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from game.fen import Fields, read_fields, split_fields, write_fields
from game.grid import EMPTY, PIECES_OF, moved, piece_of, put
from game.rules import InvalidPosition, Side
from game.xiangqi import position as xiangqi
from game.xiangqi.moves import GRID

START_FEN = (
    "xxxxkxxxx/9/1x5x1/x1x1x1x1x/9/9/X1X1X1X1X/1X5X1/9/XXXXKXXXX w R2A2C2P5N2B2r2a2c2p5n2b2 0 1"
)
COVERED = "Xx"
START_BOARD = read_fields(START_FEN.split(maxsplit=1)[0], GRID, "kx").board
USUAL_BOARD = xiangqi.parse_fen(xiangqi.START_FEN).board

_LETTERS = "RACPNBracpnb"  # in the order in which a FEN counts them
_SET_FREE = str.maketrans("ABab", "FEfe")


@dataclass(frozen=True)
class Position:
    board: str
    turn: Side
    # A letter for each piece not seen: those still covered, and any that were taken in secret.
    unseen: str
    quiet_plies: int
    move_number: int

    @cached_property
    def fen(self) -> str:
        counts = (f"{each}{self.unseen.count(each)}" for each in _LETTERS if each in self.unseen)
        fields = Fields(self.board, self.turn, "", "", self.quiet_plies, self.move_number)
        placement, turn, *counters = write_fields(fields, GRID).split()
        return " ".join([placement, turn, "".join(counts) or "-", *counters])

    @cached_property
    def acting(self) -> xiangqi.Position:
        """The pieces as they move: a covered one as the piece that usually starts on its point."""
        pairs = zip(self.board.translate(_SET_FREE), START_BOARD, USUAL_BOARD, strict=True)
        board = "".join(usual if piece == start else piece for piece, start, usual in pairs)
        return xiangqi.Position(board, self.turn, self.quiet_plies, self.move_number)

    @property
    def checked_square(self) -> str | None:
        return self.acting.checked_square

    @property
    def legal_moves(self) -> tuple[str, ...]:
        """Four characters each. What a piece turns out to be never makes its move illegal."""
        return self.acting.legal_moves

    def piece_on(self, square: str) -> str:
        return self.board[GRID.by_name[square]]

    def unseen_of(self, side: Side) -> str:
        return "".join(letter for letter in self.unseen if letter in PIECES_OF[side])

    def captured_by(self, move: str) -> str | None:
        piece = letter_in(move, self.turn.other) or self.piece_on(move[2:4])
        return None if piece == EMPTY else piece

    def after(self, move: str) -> "Position":
        """A piece whose letter is not given stays unseen.

        So a mover may land still covered. That serves to show a choice, but not to play on from.
        """
        origin, target = GRID.ends(move)
        board, unseen = moved(self.board, origin, target), self.unseen
        if turned := letter_in(move, self.turn):
            board = put(board, target, turned)
        for letter in move[4:]:
            unseen = unseen.replace(letter, "", 1)
        quiet_plies = 0 if self.captured_by(move) else self.quiet_plies + 1
        return replace(self.passed(), board=board, unseen=unseen, quiet_plies=quiet_plies)

    def passed(self) -> "Position":
        number = self.move_number + (self.turn is Side.SECOND)
        return Position(self.board, self.turn.other, self.unseen, self.quiet_plies + 1, number)


def letter_in(move: str, side: Side) -> str:
    """What a move shows one of `side`'s covered pieces to have been, if anything."""
    return "".join(letter for letter in move[4:] if letter in PIECES_OF[side])


@lru_cache(maxsize=2048)
def parse_fen(fen: str) -> Position:
    """Without counts, a side with covered pieces has unseen all that is not on the board."""
    parts = split_fields(fen)
    if 3 < len(parts) < 6 and parts[3] != "-":
        parts.insert(3, "-")  # where Xiangqi's FEN has one field more
    fields = read_fields(" ".join(parts), GRID, "kabnrcphex")
    board, counts = fields.board.translate(xiangqi.FROM_WXF_LETTERS), fields.castling
    if counts == "-":
        covered = (piece_of(side, "racpnb") for side in Side if piece_of(side, "x") in board)
        missing = {each: USUAL_BOARD.count(each) - board.count(each) for each in "".join(covered)}
    elif re.fullmatch(f"([{_LETTERS}][0-9])+", counts) and len(set(counts[::2])) == len(counts) / 2:
        missing = dict(zip(counts[::2], map(int, counts[1::2]), strict=True))
    else:
        raise InvalidPosition("fen-unseen")
    unseen = "".join(letter * missing.get(letter, 0) for letter in _LETTERS)
    return Position(board, fields.turn, unseen, fields.quiet_plies, fields.move_number)
