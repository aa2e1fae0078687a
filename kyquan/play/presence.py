"""Who has a game open. This lives in memory: after a restart, every absence starts afresh."""

from kyquan.services import services
from kyquan.work.pool import in_server

_REMEMBERED_MS = 600_000  # a longer absence is counted from the game's last activity

# For each socket: its user, if it is signed in, and the games that it has open.
Snapshot = dict[str, tuple[int | None, set[str]]]


class Presence:
    def __init__(self, now: int) -> None:
        self._started_at = now
        self._rooms: dict[str, dict[str, int | None]] = {}  # game, then socket, then its user
        self._sockets: Snapshot = {}
        self._elsewhere: set[str] = set()  # the sockets of other servers
        self._left_at: dict[tuple[str, int | None], int] = {}  # by game and user

    def games(self) -> list[str]:
        return list(self._rooms)

    def games_of(self, socket_id: str) -> set[str]:
        return self._sockets.get(socket_id, (None, set()))[1]

    def sockets(self, game_id: str) -> dict[str, int | None]:
        """Each socket in a room, with its user if it is signed in."""
        return self._rooms.get(game_id, {})

    def enter(self, socket_id: str, game_id: str, user_id: int | None) -> None:
        self._rooms.setdefault(game_id, {})[socket_id] = user_id
        self._sockets.setdefault(socket_id, (user_id, set()))[1].add(game_id)

    def leave(self, socket_id: str, now: int) -> set[str]:
        """Forget a socket, and return the games that it was in."""
        user_id, game_ids = self._sockets.pop(socket_id, (None, set()))
        for game_id in game_ids:
            del self._rooms[game_id][socket_id]
            self._left_at[game_id, user_id] = now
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

    def own_sockets(self) -> Snapshot:
        return {key: value for key, value in self._sockets.items() if key not in self._elsewhere}

    def mirror(self, others: Snapshot, now: int) -> set[str]:
        """Take in the other servers' sockets, and return the games whose company has changed."""
        changed = set[str]()
        for socket_id in self._elsewhere - others.keys():
            changed |= self.leave(socket_id, now)
        for socket_id, (user_id, game_ids) in others.items():
            for game_id in game_ids - self.games_of(socket_id):
                self.enter(socket_id, game_id, user_id)
                changed.add(game_id)
        self._elsewhere = set(others)
        return changed


@in_server
def watchers(game_id: str) -> dict[str, int | None]:
    return services().presence.sockets(game_id)
