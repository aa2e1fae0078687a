"""What a player can ask of the referee. Each is also the shape of an `act` message."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from game.match.match import Proposal


class _Command(Struct, frozen=True, tag_field="type", tag=str.lower):
    pass


class Move(_Command, frozen=True):
    step: int
    move: Annotated[str, Meta(max_length=40)]
    notation: str | None = None  # set when `move` was typed rather than given as coordinates
    think_ms: Annotated[int, Meta(ge=0)] | None = None  # the rest of the turn counts as lag
    premove: bool = False


class Resign(_Command, frozen=True):
    pass


class Abort(_Command, frozen=True):
    pass


class Offer(_Command, frozen=True):
    what: Proposal


class Accept(_Command, frozen=True):
    what: Proposal


class Decline(_Command, frozen=True):
    """Turns down the opponent's offer, or withdraws one's own."""

    what: Proposal


class Claim(_Command, frozen=True):
    """Ends a game that the opponent has left."""

    what: Literal["win", "draw"]


Command = Move | Resign | Abort | Offer | Accept | Decline | Claim
COMMANDS: dict[str, type[Command]] = {kind.__name__.lower(): kind for kind in get_args(Command)}
