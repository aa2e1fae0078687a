"""The state of one game. It is stored as JSON, so a new field needs a default."""

from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from game.line import Line
from game.match.clock import Clock
from game.match.pair import Pair
from game.rules import PASS, Outcome, RepetitionWarning, Side

Proposal = Literal["draw", "takeback", "rematch"]


class Seat(Struct, frozen=True):
    """A person, or the computer at a level."""

    user_id: int | None = None
    level: int | None = None
    rating: int | None = None  # when they sat down
    is_provisional: bool = False
    rating_change: int | None = None


class Handicap(Struct, frozen=True):
    name: str
    giver: Side


class Terms(Struct, frozen=True):
    is_rated: bool = False
    is_strict: bool = False
    handicap: Handicap | None = None
    earlier_points: Pair[float] = Pair(0, 0)  # from the games of which this is the rematch
    tournament_id: str | None = None
    days: int | None = None  # for each move of a slow game, which has no clock

    @property
    def is_serious(self) -> bool:
        return self.is_rated or self.tournament_id is not None


class Offer(Struct, frozen=True):
    what: Proposal
    by: Side
    step: int  # when it was made
    is_open: bool = True  # a closed one is kept for a while, so that it cannot be used to nag


class Match(Struct, frozen=True):
    """A room is a match with an empty seat."""

    line: Line
    turn: Side
    seats: Pair[Seat | None]
    active_at: int  # when it was opened, joined or last moved in, in milliseconds
    terms: Terms = Terms()
    clock: Clock | None = None
    version: int = 0  # rises on every change, and guards the save
    step: int = 0  # rises whenever the position changes, and guards moves
    offers: tuple[Offer, ...] = ()
    fouls: Pair[tuple[str, ...]] = field(default=Pair((), ()), name="faults")  # their codes
    warning: RepetitionWarning | None = None
    outcome: Outcome | None = None
    is_rematch_agreed: bool = False

    @property
    def status(self) -> Literal["open", "playing", "over"]:
        if self.outcome:
            return "over"
        return "open" if None in self.seats else "playing"

    @property
    def have_both_moved(self) -> bool:
        return any(move != PASS for move in self.line.moves[1::2])

    @property
    def is_on_one_screen(self) -> bool:
        return self.user_id(Side.FIRST) is not None and (
            self.user_id(Side.FIRST) == self.user_id(Side.SECOND)
        )

    @property
    def computer_side(self) -> Side | None:
        return next((side for side in Side if (seat := self.seats[side]) and seat.level), None)

    @property
    def points(self) -> Pair[float]:
        """The running score, with this game if it has ended."""
        earlier, outcome = self.terms.earlier_points, self.outcome
        return Pair(*(earlier[side] + (outcome.points(side) if outcome else 0) for side in Side))

    @property
    def awaited_user(self) -> int | None:
        """Whose move is waited for. On one screen nobody is kept waiting."""
        is_awaited = self.status == "playing" and not self.is_on_one_screen
        return self.user_id(self.turn) if is_awaited else None

    def user_id(self, side: Side) -> int | None:
        seat = self.seats[side]
        return seat.user_id if seat else None

    def side_of(self, user_id: int) -> Side | None:
        """The side that a person acts for. In both seats, it is the side to move."""
        sides = (self.turn, self.turn.other)
        return next((side for side in sides if self.user_id(side) == user_id), None)

    def open_offer(self, what: Proposal, by: Side) -> Offer | None:
        return next((o for o in self.offers if (o.what, o.by, o.is_open) == (what, by, True)), None)

    def ended(self, outcome: Outcome, now: int) -> "Match":
        """Every ending passes through here."""
        clock = self.clock and self.clock.stopped(self.turn, now)
        return replace(self, outcome=outcome, clock=clock, warning=None, offers=(), active_at=now)
