"""The parts of a FEN that the games share."""

import re
from typing import NamedTuple

from game.grid import EMPTY, Grid
from game.notation import plain_text
from game.rules import InvalidPosition, Side

_TURNS = {"w": Side.FIRST, "r": Side.FIRST, "b": Side.SECOND}
_DEFAULTS = ["w", "-", "-", "0", "1"]


class Fields(NamedTuple):
    board: str
    turn: Side
    castling: str
    en_passant: str
    quiet_plies: int
    move_number: int


def split_fields(fen: str) -> list[str]:
    """As pasted, a FEN may come in quotes or a PGN tag."""
    return re.sub(r'\[FEN\b|["“”\]]', " ", plain_text(fen)).split()


def read_fields(fen: str, grid: Grid, kinds: str) -> Fields:
    """Read a FEN, which may lack its later fields."""
    fields = split_fields(fen)
    if not 1 <= len(fields) <= 6:
        raise InvalidPosition("fen-fields")
    placement, turn, castling, en_passant, quiet, number = fields + _DEFAULTS[len(fields) - 1 :]
    board = _read_placement(placement, grid, kinds)
    if turn.lower() not in _TURNS:
        raise InvalidPosition("fen-turn")
    if not re.fullmatch("[0-9]{1,4} [0-9]{1,4}", f"{quiet} {number}"):
        raise InvalidPosition("fen-counters")
    return Fields(
        board, _TURNS[turn.lower()], castling, en_passant, int(quiet), max(int(number), 1)
    )


def _read_placement(placement: str, grid: Grid, kinds: str) -> str:
    rows = placement.split("/")
    if len(rows) != grid.ranks:
        raise InvalidPosition("fen-ranks", expected=grid.ranks, found=len(rows))
    if stranger := re.search(f"[^1-9/{kinds}{kinds.upper()}]", placement):
        raise InvalidPosition("fen-letter", letter=stranger.group())
    for run in range(1, 10):
        placement = placement.replace(str(run), EMPTY * run)
    rows = placement.split("/")
    for number, row in enumerate(rows, start=1):
        if len(row) != grid.files:
            raise InvalidPosition("fen-rank-length", row=number, expected=grid.files)
    return "".join(reversed(rows))


def write_fields(fields: Fields, grid: Grid) -> str:
    starts = reversed(range(0, len(fields.board), grid.files))
    placement = "/".join(fields.board[start : start + grid.files] for start in starts)
    for run in range(grid.files, 0, -1):
        placement = placement.replace(EMPTY * run, str(run))
    turn = "w" if fields.turn is Side.FIRST else "b"
    counters = (str(min(count, 9999)) for count in (fields.quiet_plies, fields.move_number))
    return " ".join([placement, turn, fields.castling, fields.en_passant, *counters])
