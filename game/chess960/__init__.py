"""Chess960: chess from a shuffled back rank, where castling is written as king takes rook."""

from dataclasses import replace
from functools import partial

from game import chess
from game.chess import endings
from game.chess960 import position, records, starts

RULES = replace(
    chess.RULES,
    name="chess960",
    starts=starts.STARTS,
    parse_fen=position.parse_fen,
    judge=partial(endings.judge, parse_fen=position.parse_fen),
    records=records.STYLE,
    handicaps={},
    castles_onto_rook=True,
)
