"""What other features may want to hear about a game."""

from dataclasses import dataclass

import sqlalchemy as sa

from game.match.match import Seat
from kyquan.accounts.users import User
from kyquan.play.store import StoredGame


@dataclass
class Joining:
    """A person asks for a room's empty seat. A subscriber may refuse. It has no transaction."""

    game: StoredGame
    user: User


@dataclass
class AskingRematch:
    """A player offers a rematch, or accepts one. A subscriber may refuse. It has no transaction."""

    game: StoredGame
    user: User


@dataclass
class Looking:
    """A socket asks to watch a game. A subscriber may refuse. It has no transaction."""

    game_id: str
    viewer: int | None


@dataclass
class Seating:
    """A person sits down. A subscriber may add to their seat."""

    connection: sa.Connection
    user: User
    game: str
    seat: Seat
    now: int
    is_slow: bool = False


@dataclass
class GameChange:
    """Both players' locks are held. What a subscriber leaves in `game` is saved."""

    connection: sa.Connection
    game: StoredGame
    now: int


class GameFinished(GameChange):
    pass


class RematchAgreed(GameChange):
    pass


@dataclass
class DowntimeEnded:
    """No server ran for `gap` milliseconds. That is negative if the system time was set back."""

    connection: sa.Connection
    gap: int
    now: int
