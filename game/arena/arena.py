"""The state of one arena. It is stored as JSON, so a new field needs a default.

Every time is in milliseconds since the arena started, not counting any downtime.
"""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from game.match.clock import TimeControl
from game.rules import Refusal

Phase = Literal["open", "running", "over"]
# "missed" is a pause for not moving. An entry that is "gone" has nobody behind it any more.
Attendance = Literal["active", "paused", "missed", "removed", "gone"]


class Player(Struct, frozen=True):
    id: int  # from 1, in the order of entry
    user_id: int | None
    name: str | None  # None once the account is deleted
    attendance: Attendance = "active"
    ready_at: int = 0
    scores: tuple[int, ...] = ()  # of each game that counted
    streak: int = 0  # wins in a row
    opponents: tuple[int, ...] = ()  # of each game, counted or not
    first_moves: int = 0  # games with the first move, less those without

    @property
    def points(self) -> int:
        return sum(self.scores)


class Board(Struct, frozen=True):
    game_id: str
    first: int
    second: int


class Arena(Struct, frozen=True):
    name: str
    game: str
    control: TimeControl
    duration: int
    is_rated: bool = False
    has_streaks: bool = True
    takes_entries: bool = True
    phase: Phase = "open"
    players: tuple[Player, ...] = ()
    boards: tuple[Board, ...] = ()  # the games that are going on

    def player(self, number: int) -> Player:
        if not 1 <= number <= len(self.players):
            raise Refusal("arena-player-not-found")
        return self.players[number - 1]

    def player_of(self, user_id: int) -> Player | None:
        own = (each for each in self.players if each.user_id == user_id)
        return next((each for each in own if each.attendance != "gone"), None)

    def having(self, *changed: Player) -> "Arena":
        by_id = {each.id: each for each in changed}
        return replace(self, players=tuple(by_id.get(each.id, each) for each in self.players))

    def require_unfinished(self) -> None:
        if self.phase == "over":
            raise Refusal("arena-over")
