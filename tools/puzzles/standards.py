"""What makes a position a puzzle, for our engine and for the peer that checks it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from game.catalog import GAMES
from tools.engines import MATE, Engine

WON = 250  # in hundredths of a pawn
_UNCLEAR = 150
_BESIDE_A_MATE = 700  # the solver is asked for the mate, so a slower win is no rival

PEERS = {"chess": ("stockfish", 80_000), "xiangqi": ("fairy-stockfish", 40_000)}  # and nodes


class Find(NamedTuple):
    fen: str  # before the blunder
    blunder: str
    solution: list[str]
    mate: int  # in so many moves, or 0 if it wins material
    depth: int  # at about which the search settled on the first move

    @property
    def kind(self) -> str:
        if self.mate:
            return f"mate in {min(self.mate, 4)}"
        return f"gain in {min((len(self.solution) + 1) // 2, 3)}"


def mate_in(score: int) -> int:
    """The moves to mate in a score that counts plies, or 0."""
    return (MATE - score + 1) // 2 if score > MATE - 200 else 0


def is_only_win(scores: Sequence[int], is_first: bool) -> bool:
    """Whether the best of a position's moves wins, and the next best clearly does not."""
    if len(scores) < 2:
        return bool(scores) and not is_first and scores[0] >= WON
    best, second = scores[:2]
    if mate_in(best) == 1:
        return True  # any mating move will count
    if mate_in(best):
        return second <= _BESIDE_A_MATE if is_first else not mate_in(second)
    return best >= WON and second <= _UNCLEAR and best - second >= WON


class Peer(Engine):
    """Another engine, which must agree with each of the solver's moves."""

    def __init__(self, game: str) -> None:
        name, self.nodes = PEERS[game]
        self.rules, self.heard = GAMES[game], ""
        super().__init__(game, f"{name},MultiPV=2")

    def ask(self, text: str, until: str) -> list[str]:
        lines = super().ask(text, until)
        self.heard = "\n".join(lines)
        return lines

    def confirms(self, find: Find) -> bool:
        position = self.rules.parse_fen(find.fen).after(find.blunder)
        for ply, move in enumerate(find.solution):
            left = find.mate and find.mate - ply // 2
            if left == 1:
                return not position.after(move).legal_moves
            if ply % 2 == 0:
                choice = self.think(position.fen, [], f"nodes {self.nodes}").move
                scores = self._scores()
                if choice != move or mate_in(scores[0]) != left or not is_only_win(scores, not ply):
                    return False
            position = position.after(move)
        return True

    def _scores(self) -> list[int]:
        """Those of the last search's lines, best first."""
        scores = {}
        for rank, unit, text in re.findall(r"multipv (\d) score (cp|mate) (-?\d+)", self.heard):
            value = int(text)
            mate = MATE + 1 - 2 * value if value > 0 else -MATE - 2 * value
            scores[rank] = value if unit == "cp" else mate
        return list(scores.values())
