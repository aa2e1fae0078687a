"""A game clock as a value: the time left and when the turn began. Nothing ticks.

Every time is in milliseconds.
"""

from msgspec import Struct
from msgspec.structs import replace

from game.match.pair import Pair
from game.rules import Side

MAX_LAG_EARNED = 1000  # a move
MAX_LAG_ALLOWANCE = 2000


class TimeControl(Struct, frozen=True):
    initial: Pair[int]
    increment: int = 0
    move_cap: int | None = None

    @property
    def lag_earned(self) -> int:
        """Less in a fast game, where a false claim of lag would be worth more."""
        expected_length = min(self.initial) + 40 * self.increment
        return min(100 + expected_length // 400, MAX_LAG_EARNED)


class Clock(Struct, frozen=True):
    control: TimeControl
    left: Pair[int]
    lag_allowance: Pair[int]
    turn_began: int | None = None  # None while the clock is stopped
    log: tuple[int, ...] = ()  # what the mover had left after each ply

    @classmethod
    def set_to(cls, control: TimeControl) -> "Clock":
        allowance = min(2 * control.lag_earned, MAX_LAG_ALLOWANCE)
        return cls(control, control.initial, Pair(allowance, allowance))

    def elapsed(self, now: int) -> int:
        return 0 if self.turn_began is None else max(now - self.turn_began, 0)

    def budget(self, side: Side) -> int:
        """The most that a side may spend on this move."""
        return min(self.left[side], self.control.move_cap or self.left[side])

    def flag_time(self, side: Side) -> int | None:
        """When the flag falls. It waits for a move that the network may be holding up."""
        if self.turn_began is None:
            return None
        return self.turn_began + self.budget(side) + self.lag_allowance[side]

    def lag(self, side: Side, now: int, thought: int | None) -> int:
        """The part of this turn to refund, if the player says that they thought for so long."""
        if thought is None:
            return 0
        return min(max(self.elapsed(now) - thought, 0), self.lag_allowance[side])

    def has_run_out(self, side: Side, now: int, thought: int | None = None) -> bool:
        return self.elapsed(now) - self.lag(side, now, thought) >= self.budget(side)

    def pressed(self, side: Side, now: int, thought: int | None) -> "Clock":
        """The clock after `side` moves in time. It starts once each side has moved."""
        left, allowance = self.left[side], self.lag_allowance[side]
        if self.turn_began is not None:
            lag = self.lag(side, now, thought)
            left = max(left - (self.elapsed(now) - lag), 0) + self.control.increment
            allowance = min(allowance - lag + self.control.lag_earned, MAX_LAG_ALLOWANCE)
        return Clock(
            self.control,
            self.left.having(side, left),
            self.lag_allowance.having(side, allowance),
            turn_began=now if self.log else None,
            log=(*self.log, left),
        )

    def stopped(self, side: Side, now: int) -> "Clock":
        """The clock at the end of the game, on `side`'s turn."""
        left = max(self.left[side] - min(self.elapsed(now), self.budget(side)), 0)
        return replace(self, left=self.left.having(side, left), turn_began=None)

    def rewound(self, plies: int, side: Side, now: int) -> "Clock":
        """The clock as it stood when `side` came to move after so many plies."""
        log = self.log[:plies]
        if plies < 2:
            return replace(self, left=self.control.initial, turn_began=None, log=log)
        left = self.left.having(side, log[-2]).having(side.other, log[-1])
        return replace(self, left=left, turn_began=now, log=log)

    def postponed(self, by: int) -> "Clock":
        return self if self.turn_began is None else replace(self, turn_began=self.turn_began + by)
