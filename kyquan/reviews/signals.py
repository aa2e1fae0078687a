"""What other features may want to hear of a review."""

from typing import NamedTuple

import sqlalchemy as sa


class MissedWin(NamedTuple):
    connection: sa.Connection  # of the transaction that finishes the review, or takes its puzzles
    user_id: int
    game_id: str  # empty for a record
    game: str
    ply: int  # how many moves had been played
    fen: str
    solution: tuple[str, ...]  # the winning line, of odd length: it ends with the player's move
    also_good: tuple[str, ...]  # other first moves that win about as well
    record_id: int | None = None
