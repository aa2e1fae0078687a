"""What other features may want to hear of a review."""

from typing import NamedTuple

from blinker import Signal


class MissedWin(NamedTuple):
    user_id: int
    game_id: str
    game: str
    ply: int  # how many moves had been played
    fen: str
    solution: tuple[str, ...]  # the winning line, of odd length: it ends with the player's move
    also_good: tuple[str, ...]  # other first moves that win about as well


# Sent with a MissedWin and `connection=`, inside the transaction that finishes its review.
win_missed = Signal()
