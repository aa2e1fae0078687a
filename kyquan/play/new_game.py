"""Opens a game on the terms that a client asks for."""

import secrets
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import sqlalchemy as sa
from msgspec import Meta, Struct

from game.catalog import variant_called
from game.line import Line
from game.match.clock import TimeControl
from game.match.match import Handicap, Seat, Terms
from game.match.opening import open_match
from game.match.pair import Pair
from game.rules import Refusal, Rules, Side
from kyquan.accounts.users import User
from kyquan.db import database
from kyquan.play import fair_play, service, slow_study, store
from kyquan.play.tables import games
from kyquan.web import rate_limits
from kyquan.web.payloads import Id

MOST_UNFINISHED = 200
_InitialSeconds = Annotated[float, Meta(ge=15, le=3 * 3600)]
Days = Annotated[int, Meta(ge=1, le=14)]


class ClockRequest(Struct):
    initial: _InitialSeconds
    increment: Annotated[float, Meta(ge=0, le=180)] = 0
    opponent_initial: _InitialSeconds | None = None
    move_cap: Annotated[float, Meta(ge=5, le=3600)] | None = None

    def control(self, own_side: Side) -> TimeControl:
        theirs = round(1000 * (self.opponent_initial or self.initial))
        initial = Pair(theirs, theirs).having(own_side, round(1000 * self.initial))
        cap = round(1000 * self.move_cap) if self.move_cap else None
        return TimeControl(initial, round(1000 * self.increment), cap)


class EqualClockRequest(ClockRequest):
    """Where the server pairs people, there is no telling who would get which time."""

    def __post_init__(self) -> None:
        if self.opponent_initial:
            raise Refusal("bad-request", cause="both sides need the same time")


class HandicapRequest(Struct):
    name: str
    giver: Literal["me", "opponent"] = "me"


class GameRequest(Struct):
    game: str
    opponent: Literal["friend", "self", "computer"]
    side: Literal["first", "second", "random"] = "first"
    level: Annotated[int, Meta(ge=1, le=10)] = 3
    clock: ClockRequest | None = None
    days: Days | None = None
    fen: Annotated[str, Meta(max_length=200)] | None = None
    start: int | None = None  # by its number
    handicap: HandicapRequest | None = None
    rated: bool = False
    strict: bool = False
    public: bool = False
    invitee: Id | None = None


@dataclass
class Inviting:
    """A signal: a game is asked for with one person. Its subscriber leaves the game's id here."""

    user: User
    asked: GameRequest
    now: int
    game_id: str = ""


def _chosen_start(rules: Rules[Any], asked: GameRequest) -> str | None:
    if asked.start is not None and asked.fen is not None:
        raise Refusal("start-and-fen")
    fen = asked.fen if asked.start is None else rules.numbered_start(asked.start)
    if asked.rated and rules.starts and fen is not None:
        raise Refusal("rated-needs-random-start")  # or one player could have studied it
    return fen


def create(user: User, asked: GameRequest, now: int, *, is_quick: bool = False) -> str:
    """Store a new game, and return its id."""
    variant = variant_called(asked.game)
    if asked.opponent == "computer" and not variant.has_engine:
        raise Refusal("no-engine")
    if asked.rated and (user.is_guest or asked.opponent != "friend"):
        raise Refusal("rated-needs-accounts")
    if asked.days and asked.opponent != "friend":
        raise Refusal("slow-needs-opponent")
    fen = _chosen_start(variant.rules, asked)
    if asked.opponent == "computer" and asked.fen:
        fair_play.refuse_player(user)  # its reply would be a hint
        # Now, so that the reply says so.
        fair_play.refuse_position(variant.rules, variant.rules.set_up(asked.fen).fen)
        slow_study.refuse_near(user, Line.starting_at(variant.rules.set_up(asked.fen)), asked.game)
    side = secrets.choice(list(Side)) if asked.side == "random" else Side(asked.side)
    handicap = None
    if asked.handicap:
        handicap = Handicap(
            asked.handicap.name, side if asked.handicap.giver == "me" else side.other
        )
    rate_limits.spend("new-game", user.id)
    unfinished = sa.select(sa.func.count()).select_from(games).where(store.unfinished_of(user.id))
    with database.write(user.lock) as connection:
        if rate_limits.is_full(connection.execute(unfinished).scalar_one(), MOST_UNFINISHED):
            raise Refusal("too-many-games", most=MOST_UNFINISHED)
        own = service.seat_for(connection, user, asked.game, now, is_slow=bool(asked.days))
        other = {"friend": None, "self": own, "computer": Seat(level=asked.level)}[asked.opponent]
        match = open_match(
            variant.rules,
            Pair(other, other).having(side, own),
            now,
            terms=Terms(asked.rated, asked.strict, handicap, days=asked.days),
            control=asked.clock.control(side) if asked.clock else None,
            fen=fen,
        )
        is_public = asked.public and not user.class_id  # a pupil is on no public list
        return store.insert(connection, asked.game, match, is_public=is_public, is_quick=is_quick)
