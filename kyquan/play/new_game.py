"""Opens a game on the terms that a client asks for."""

import secrets
from typing import Annotated, Literal

import sqlalchemy as sa
from msgspec import Meta, Struct

from game.catalog import GAMES
from game.match.clock import TimeControl
from game.match.match import Handicap, Seat, Terms
from game.match.opening import open_match
from game.match.pair import Pair
from game.rules import Refusal, Side
from kyquan import database, rate_limits
from kyquan.accounts.users import User
from kyquan.play import service, store
from kyquan.play.fair_play import refuse_help_during_play
from kyquan.play.tables import games

MOST_UNFINISHED = 200
_InitialSeconds = Annotated[float, Meta(ge=15, le=3 * 3600)]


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


class HandicapRequest(Struct):
    name: str
    giver: Literal["me", "opponent"] = "me"


class GameRequest(Struct):
    game: str
    opponent: Literal["friend", "self", "computer"]
    side: Literal["first", "second", "random"] = "first"
    level: Annotated[int, Meta(ge=1, le=10)] = 3
    clock: ClockRequest | None = None
    fen: Annotated[str, Meta(max_length=200)] | None = None
    handicap: HandicapRequest | None = None
    rated: bool = False
    strict: bool = False
    public: bool = False


def create(user: User, asked: GameRequest, now: int, *, is_quick: bool = False) -> str:
    """Store a new game, and return its id."""
    if asked.game not in GAMES:
        raise Refusal("unknown-game")
    if asked.rated and (user.is_guest or asked.opponent != "friend"):
        raise Refusal("rated-needs-accounts")
    if asked.opponent == "computer" and asked.fen:
        refuse_help_during_play(user)  # its reply would be a hint
    side = secrets.choice(list(Side)) if asked.side == "random" else Side(asked.side)
    handicap = None
    if asked.handicap:
        handicap = Handicap(
            asked.handicap.name, side if asked.handicap.giver == "me" else side.other
        )
    rate_limits.spend("new-game", user.id)
    unfinished = sa.select(sa.func.count()).select_from(games).where(store.unfinished_of(user.id))
    with database.write() as connection:
        if rate_limits.is_full(connection.execute(unfinished).scalar_one(), MOST_UNFINISHED):
            raise Refusal("too-many-games", most=MOST_UNFINISHED)
        own = service.seat_for(connection, user, asked.game, now)
        other = {"friend": None, "self": own, "computer": Seat(level=asked.level)}[asked.opponent]
        match = open_match(
            GAMES[asked.game],
            Pair(other, other).having(side, own),
            now,
            terms=Terms(asked.rated, asked.strict, handicap),
            control=asked.clock.control(side) if asked.clock else None,
            fen=asked.fen,
        )
        return store.insert(
            connection, asked.game, match, is_public=asked.public, is_quick=is_quick
        )
