"""What clients send about a tournament."""

from dataclasses import replace
from typing import Annotated, Literal

from msgspec import Meta, Struct

from game.catalog import GAMES
from game.rules import Refusal, Side
from game.tournament import entries, rounds
from game.tournament.event import Attendance, Event, Result, System
from kyquan.accounts.users import MAX_NAME_LENGTH
from kyquan.payloads import one_line
from kyquan.play.new_game import ClockRequest

MAX_TITLE_LENGTH = 100
MOST_SWISS_ROUNDS = 50

_Names = Annotated[list[str], Meta(max_length=2000)]
_Number = Annotated[int, Meta(ge=1, le=1_000_000)]
_AS_FORFEIT: dict[str, Result] = {"1-0": "+-", "0-1": "-+", "0-0": "--"}


class NewEvent(Struct):
    name: str
    game: str
    system: System
    rounds: int | None = None
    players: _Names | None = None
    double: bool = False
    clock: ClockRequest | None = None
    rated: bool = False
    on_wood: bool = False

    def event(self) -> Event:
        if self.game not in GAMES:
            raise Refusal("unknown-game")
        if self.clock and self.clock.opponent_initial:
            raise Refusal("bad-request", cause="a tournament needs equal times")
        is_swiss = self.system == "swiss"
        event = Event(
            _title(self.name),
            self.game,
            self.system,
            swiss_rounds=_swiss_rounds(self.rounds, least=1) if is_swiss else 0,
            meetings=2 if self.double and not is_swiss else 1,
            control=self.clock.control(Side.FIRST) if self.clock else None,
            is_rated=self.rated,
            is_on_wood=self.on_wood,
        )
        return entries.add(event, map(player_name, self.players or ()))


class SettingsChange(Struct):
    """What is left out stays as it is."""

    name: str | None = None
    rounds: int | None = None
    open: bool | None = None
    on_wood: bool | None = None
    ended: bool | None = None

    def applied_to(self, event: Event) -> Event:
        if self.name is not None:
            event = replace(event, name=_title(self.name))
        if self.rounds is not None and event.system == "swiss":
            least = max(len(event.rounds), 1)
            event = replace(event, swiss_rounds=_swiss_rounds(self.rounds, least=least))
        if self.open is not None:
            event = replace(event, takes_entries=self.open)
        if self.on_wood is not None:
            event = replace(event, is_on_wood=self.on_wood)
        if self.ended:
            rounds.check_results_are_in(event)
        return event if self.ended is None else replace(event, is_ended=self.ended)


class NextRound(Struct):
    round: _Number | None = None


class WhichRound(Struct):
    round: int


class Ruling(WhichRound):
    board: int
    result: Literal["1-0", "0-1", "1/2-1/2", "0-0"]
    forfeit: bool = False

    def as_result(self) -> Result:
        if self.result == "0-0":
            return "--"
        return _AS_FORFEIT.get(self.result, self.result) if self.forfeit else self.result


class Venue(WhichRound):
    board: int
    on: Literal["wood", "screen"]


class Players(Struct):
    players: _Names


class PastedList(Struct):
    text: Annotated[str, Meta(max_length=100_000)]


class Joining(Struct):
    namesake: bool = False  # true for a different person with a name that is already in
    entrant: int | None = None  # asks for this place instead of a new one


class PlayerChange(Struct):
    entrant: int
    name: str | None = None
    attendance: Attendance | None = None
    remove: bool = False

    def applied_to(self, event: Event) -> Event:
        if self.remove:
            return entries.remove(event, self.entrant)
        current = event.entrant(self.entrant)
        name = current.name if self.name in (None, current.name) else player_name(self.name or "")
        attendance = self.attendance or current.attendance
        return entries.edit(event, self.entrant, name=name, attendance=attendance)


class Verdict(Struct):
    user_id: int
    entrant: int
    granted: bool


def player_name(typed: str) -> str:
    if not 1 <= len(name := one_line(typed)) <= MAX_NAME_LENGTH:
        raise Refusal("player-name-length", name=name[:60], most=MAX_NAME_LENGTH)
    return name


def _title(typed: str) -> str:
    if not 1 <= len(title := one_line(typed)) <= MAX_TITLE_LENGTH:
        raise Refusal("name-length", most=MAX_TITLE_LENGTH)
    return title


def _swiss_rounds(count: int | None, *, least: int) -> int:
    if count is None or not least <= count <= MOST_SWISS_ROUNDS:
        raise Refusal("swiss-rounds", least=least, most=MOST_SWISS_ROUNDS)
    return count
