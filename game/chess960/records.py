"""How Chess960 is written in files, and how it is known without its tag."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from game.chess import records
from game.chess.position import START_FEN
from game.chess.validation import can_keep_right
from game.chess960.position import parse_fen
from game.chess960.starts import STARTS
from game.rules import InvalidPosition

_SHUFFLED = {fen.split()[0] for fen in STARTS if fen != START_FEN}


def _is_shown_by(fen: str, moves: Sequence[str]) -> bool:
    """Editors leave KQkq in any FEN, so rights alone count only if they name a file."""
    if fen.count("/") != 7:
        return False
    try:
        position = parse_fen(fen)
    except InvalidPosition:
        return False
    rooks = [rook for rook in position.castling if can_keep_right(position, rook)]
    if not rooks:
        return False
    placement = position.fen.split()[0]
    if placement in _SHUFFLED or re.search(r"\s[wb]\s+[KQkq]*[A-Ha-h]", fen):
        return True
    in_chess = replace(position, is_chess960=False)
    if all(can_keep_right(in_chess, rook) for rook in rooks):
        return False
    rows = placement.split("/")
    is_start = rows[1:-1] == START_FEN.split("/")[1:-1] and rows[0].upper() == rows[-1]
    return is_start or any(re.fullmatch(records.CASTLING, move) for move in moves)


STYLE = replace(
    records.STYLE,
    names=(
        *("chess960", "chess 960", "chess-960", "960", "frc", "cờ vua 960", "co vua 960"),
        *("fischerandom", "fischerrandom", "fischer random", "fischer random chess", "fischer"),
        *("freestyle", "freestyle chess"),
    ),
    tags={"Variant": "Chess960"},
    set_up=partial(records.set_up, parse_fen=parse_fen),
    move_patterns=(),  # those of chess find its moves
    is_shown_by=_is_shown_by,
)
