"""Who has a game open. This lives in memory: after a restart, every absence starts afresh."""

import time

from flask import Flask, current_app

_REMEMBERED_MS = 3_600_000


class Presence:
    def __init__(self, now: int) -> None:
        self._started_at = now
        self._rooms: dict[str, dict[str, int | None]] = {}  # game, then socket, then its user
        self._games_of: dict[str, set[str]] = {}  # by socket
        self._left_at: dict[tuple[str, int | None], int] = {}  # by game and user

    def games(self) -> list[str]:
        return list(self._rooms)

    def sockets(self, game_id: str) -> dict[str, int | None]:
        """Each socket in a room, with its user if it is signed in."""
        return self._rooms.get(game_id, {})

    def enter(self, socket_id: str, game_id: str, user_id: int | None) -> None:
        self._rooms.setdefault(game_id, {})[socket_id] = user_id
        self._games_of.setdefault(socket_id, set()).add(game_id)

    def leave(self, socket_id: str, now: int) -> set[str]:
        """Forget a socket, and return the games that it was in."""
        game_ids = self._games_of.pop(socket_id, set())
        for game_id in game_ids:
            self._left_at[game_id, self._rooms[game_id].pop(socket_id)] = now
            if not self._rooms[game_id]:
                del self._rooms[game_id]
        return game_ids

    def away_for(self, game_id: str, user_id: int | None, active_at: int, now: int) -> int:
        """Milliseconds since a player left; for one never seen, since the game was last active."""
        if user_id is None or user_id in self.sockets(game_id).values():
            return 0
        return max(now - self._left_at.get((game_id, user_id), max(active_at, self._started_at)), 0)

    def forget_old_absences(self, now: int) -> None:
        self._left_at = {key: at for key, at in self._left_at.items() if now - at < _REMEMBERED_MS}

    def restart(self, now: int) -> None:
        """Count every absence from now, since nobody could have come while the server was down."""
        self._started_at, self._left_at = now, {}


def init_app(app: Flask) -> None:
    app.extensions["presence"] = Presence(time.time_ns() // 1_000_000)


def presence() -> Presence:
    found: Presence = current_app.extensions["presence"]
    return found
