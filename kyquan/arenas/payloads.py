"""What clients send about an arena."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from game.arena import entries, timing
from game.arena.arena import Arena
from game.catalog import variant_called
from game.match.referee import MINUTE
from game.rules import Refusal, Side
from kyquan.accounts import names
from kyquan.play.new_game import EqualClockRequest
from kyquan.web.payloads import one_line

MAX_TITLE_LENGTH, MOST_MINUTES = 100, 240

_Minutes = Annotated[int, Meta(ge=1, le=MOST_MINUTES)]


class NewArena(Struct):
    name: str
    game: str
    minutes: _Minutes
    clock: EqualClockRequest
    rated: bool = False
    streaks: bool = True

    def arena(self) -> Arena:
        return Arena(
            _title(self.name),
            variant_called(self.game).rules.name,
            self.clock.control(Side.FIRST),
            self.minutes * MINUTE,
            is_rated=self.rated,
            has_streaks=self.streaks,
        )


class ArenaSettings(Struct):
    """What is left out stays as it is."""

    name: str | None = None
    minutes: _Minutes | None = None
    open: bool | None = None

    def applied_to(self, arena: Arena, time: int) -> Arena:
        if self.name is not None:
            arena = replace(arena, name=_title(self.name))
        if self.minutes is not None:
            arena = timing.lasting(arena, self.minutes * MINUTE, time)
        return arena if self.open is None else replace(arena, takes_entries=self.open)


class PlayerChange(Struct):
    player: int
    name: str | None = None
    attendance: Literal["active", "paused", "removed"] | None = None

    def applied_to(self, arena: Arena, time: int) -> Arena:
        current = arena.player(self.player)
        if self.name is not None and self.name != current.name:
            arena = entries.rename(arena, current.id, names.checked(self.name))
        if self.attendance:
            arena = entries.set_attendance(arena, current.id, self.attendance, time)
        return arena


def _title(typed: str) -> str:
    if not 1 <= len(title := one_line(typed)) <= MAX_TITLE_LENGTH:
        raise Refusal("name-length", most=MAX_TITLE_LENGTH)
    return title
