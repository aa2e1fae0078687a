"""The state of one tournament. It is stored as JSON, so a new field needs a default."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from game.match.clock import TimeControl
from game.rules import Refusal, Side

System = Literal["round-robin", "swiss"]
Attendance = Literal["present", "absent", "withdrawn"]  # an absence lasts one round
Result = Literal["1-0", "0-1", "1/2-1/2", "+-", "-+", "--"]  # the last three are forfeits

FORFEITS = ("+-", "-+", "--")
POINTS: dict[Result, tuple[float, float]] = {
    "1-0": (1, 0),
    "0-1": (0, 1),
    "1/2-1/2": (0.5, 0.5),
    "+-": (1, 0),
    "-+": (0, 1),
    "--": (0, 0),
}


@dataclass(frozen=True, slots=True)
class Entrant:
    id: int
    name: str  # no two in an event are the same
    user_id: int | None = None  # None for a name on a list, who plays on wood
    rating: int | None = None  # when they entered
    attendance: Attendance = "present"


@dataclass(frozen=True, slots=True)
class Claim:
    """Someone asks the organiser for an entrant's place, usually from a new phone."""

    user_id: int
    name: str
    entrant: int


@dataclass(frozen=True, slots=True)
class Board:
    first: int
    second: int | None  # None for a bye
    result: Result | None = None
    game_id: str | None = None  # None on wood
    is_played_out: bool = False  # whether the screen game reached a result of its own
    is_typed: bool = False  # whether the result came from the organiser
    original: Result | None = None  # the first result, once it has been changed

    @property
    def is_live(self) -> bool:
        return self.game_id is not None and self.result is None

    @property
    def corrected_from(self) -> Result | None:
        return None if self.result in (None, self.original) else self.original


Round = tuple[Board, ...]


class Turn(NamedTuple):
    """A board as one of its players saw it."""

    opponent: int | None
    side: Side
    points: float | None  # None until there is a result
    is_played: bool  # false for a bye or a forfeit


@dataclass(frozen=True, slots=True)
class Event:
    name: str
    game: str
    system: System
    swiss_rounds: int = 0
    meetings: int = 1  # of each pair in a round robin
    control: TimeControl | None = None
    is_rated: bool = False
    is_on_wood: bool = False  # phones then only show the pairings
    takes_entries: bool = True
    is_ended: bool = False  # by the organiser, before the last round
    entrants: tuple[Entrant, ...] = ()
    last_entrant_id: int = 0
    claims: tuple[Claim, ...] = ()
    rounds: tuple[Round, ...] = ()
    last_absent: tuple[int, ...] = ()  # from the latest round, in case it is cancelled

    def entrant(self, entrant_id: int) -> Entrant:
        if found := next((each for each in self.entrants if each.id == entrant_id), None):
            return found
        raise Refusal("entrant-not-found")

    def place_of(self, user_id: int) -> Entrant | None:
        return next((each for each in self.entrants if each.user_id == user_id), None)

    def boards(self) -> Iterator[Board]:
        return (board for boards in self.rounds for board in boards)

    def paired_ids(self) -> set[int]:
        """Everyone who has been on a board."""
        return {each for board in self.boards() for each in (board.first, board.second) if each}

    def turns(self) -> dict[int, list[Turn | None]]:
        """Each entrant's rounds, with None for one that they missed."""
        found: dict[int, list[Turn | None]]
        found = {each.id: [None] * len(self.rounds) for each in self.entrants}
        for index, boards in enumerate(self.rounds):
            for board in boards:
                first, second = POINTS[board.result] if board.result else (None, None)
                is_played = board.second is not None and board.result not in FORFEITS
                found[board.first][index] = Turn(board.second, Side.FIRST, first, is_played)
                if board.second is not None:
                    found[board.second][index] = Turn(board.first, Side.SECOND, second, is_played)
        return found


def points_of(turns: list[Turn | None]) -> float:
    return sum(turn.points or 0 for turn in turns if turn)
