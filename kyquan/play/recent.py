"""The games that this process has just saved. Starting from one spares a move its loading."""

import time
from collections import deque

from kyquan.play.store import StoredGame

_KEPT_SECONDS = 120  # then it is read again, since a player's name can change without a save


class RecentGames:
    def __init__(self) -> None:
        self._games: dict[str, StoredGame] = {}
        # Each lapses in its own time: reading them all at once would hold up the moves.
        self._lapses: deque[tuple[float, str]] = deque()

    def keep(self, game: StoredGame) -> None:
        if game.id not in self._games:
            self._lapses.append((time.monotonic() + _KEPT_SECONDS, game.id))
        self._games[game.id] = game

    def refresh(self, game: StoredGame) -> None:
        """Otherwise the next move would undo a new name that a page has just been shown."""
        if game.id in self._games:
            self._games[game.id] = game

    def find(self, game_id: str) -> StoredGame | None:
        while self._lapses and self._lapses[0][0] < time.monotonic():
            del self._games[self._lapses.popleft()[1]]
        return self._games.get(game_id)
