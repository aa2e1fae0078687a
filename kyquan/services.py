"""All that one running process holds in memory. The factory makes it."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from flask import current_app

if TYPE_CHECKING:
    from flask_socketio import SocketIO
    from limits.strategies import RateLimiter

    from kyquan.accounts.connections import Connections
    from kyquan.analysis.searches import Searches
    from kyquan.computer.scheduler import Scheduler
    from kyquan.db.database import Database
    from kyquan.feature import Subscription
    from kyquan.host.state import HostState
    from kyquan.lobby.views import Lobby
    from kyquan.people.attendance import Attendance
    from kyquan.play.presence import Presence
    from kyquan.play.recent import RecentGames
    from kyquan.play.views import Pulse
    from kyquan.settings import Settings
    from kyquan.web.refusals import Catalogue
    from kyquan.work.loops import Loops
    from kyquan.work.pool import Pool

# A worker runs engines for several servers. A helper does one server's long computations.
Role = Literal["server", "worker", "helper", "command"]


@dataclass
class Services:
    settings: Settings
    role: Role
    database: Database
    redis: Any  # None on a site with one server
    limiters: list[RateLimiter]
    sockets: SocketIO
    loops: Loops
    pool: Pool
    refusals: Catalogue
    subscriptions: list[Subscription]
    connections: Connections
    presence: Presence
    attendance: Attendance
    host: HostState
    recent_games: RecentGames
    scheduler: Scheduler
    searches: Searches
    # What the loops remember from one round to the next.
    is_redis_away: bool = False
    last_beat: int = 0
    last_lobby: Lobby | None = None
    last_pulses: dict[str, Pulse] = field(default_factory=dict)
    turns_in_hand: set[str] = field(default_factory=set)  # the computer's, by game id
    imports_in_hand: set[int] = field(default_factory=set)
    reviews_in_hand: dict[str, tuple[str, bool]] = field(default_factory=dict)


def services() -> Services:
    found: Services = current_app.extensions["kyquan"]
    return found
