"""What the analysis board and the editor are sent."""

from collections.abc import Sequence
from typing import Any

from msgspec import UNSET, UnsetType, field

from game.rules import Side
from kyquan.play.positions import PositionView
from kyquan.play.views import Outcome
from kyquan.web.wire import Wire


class Repeating(Wire):
    """What repeating once more would bring."""

    result: str
    square: str | None


class Playable(PositionView):
    turn: Side
    number: int
    legal: Sequence[str]
    outcome: Outcome | UnsetType = UNSET
    warning: Repeating | UnsetType = UNSET


class Reached(Wire):
    move: str
    position: Playable


class ShownPly(Reached):
    comment: str
    comment_before: str
    glyphs: list[int]
    variations: "list[list[ShownPly]]"


class ShownRecord(Wire):
    game: str
    start: Playable
    comment: str
    plies: list[ShownPly]
    result: str
    tags: dict[str, str]


class Guessing(Wire):
    """What "Guess the move" asks from: records of one game."""

    records: list[ShownRecord]
    source: str  # as a query. The browser remembers under it which lines are known.
    is_collection: bool
    side: Side | None
    ply: int


class Chosen(Wire):
    move: str


class Saved(Wire):
    id: int


class Arranged(Playable, kw_only=True):
    rights: list[str]  # to castle, which the pieces would allow
    passed: list[str]  # en passant squares, likewise


class Misarranged(Wire):
    fen: str
    problem: dict[str, Any]  # a refusal, with its details


class EngineLine(Wire):
    move: str  # its first
    written: list[str]
    score: int  # for the first player, in hundredths of a pawn
    mate: int | None  # in how many moves, for the side that the score favours
    chance: float  # of the first player's winning, from 0 to 100


class Answer(Wire):
    depth: int = 0
    lines: list[EngineLine] = field(default_factory=list)
    done: bool = False
    ticket: int | UnsetType = UNSET


class Stopped(Wire):
    """Sent instead of an answer."""

    error: str
    message: str
    ticket: int
    done: bool = True
