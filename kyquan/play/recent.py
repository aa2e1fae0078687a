"""The games that this process has just saved. Starting from one spares a move its loading."""

import time

from flask import current_app

from kyquan.play.store import StoredGame

_KEPT_SECONDS = 30  # then all are read again, since a player's name can change without a save


class RecentGames:
    def __init__(self) -> None:
        self._games: dict[str, StoredGame] = {}
        self._emptied_at = time.monotonic()

    def keep(self, game: StoredGame) -> None:
        self._games[game.id] = game

    def take(self, game_id: str) -> StoredGame | None:
        if time.monotonic() - self._emptied_at > _KEPT_SECONDS:
            self._games, self._emptied_at = {}, time.monotonic()
        return self._games.pop(game_id, None)


def recent_games() -> RecentGames:
    if "recent_games" not in current_app.extensions:
        current_app.extensions["recent_games"] = RecentGames()
    found: RecentGames = current_app.extensions["recent_games"]
    return found
