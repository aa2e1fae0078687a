"""The state of one tournament. It is stored as JSON, so a new field needs a default."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Literal, NamedTuple

from game.match.clock import TimeControl
from game.rules import Refusal, Side

System = Literal["round-robin", "swiss"]
Attendance = Literal["present", "absent", "withdrawn"]  # an absence lasts one round
Result = Literal["1-0", "0-1", "1/2-1/2", "+-", "-+", "--"]  # the last three are forfeits
Sex = Literal["male", "female"]
Tiebreak = Literal[
    "direct-encounter",
    "buchholz",
    "buchholz-cut-1",
    "sonneborn-berger",
    "wins",
    "games-with-black",
    "wins-with-black",
    "progressive",
]

USUAL_TIEBREAKS: dict[System, tuple[Tiebreak, ...]] = {
    "swiss": ("buchholz", "sonneborn-berger", "direct-encounter", "wins"),
    "round-robin": ("sonneborn-berger", "direct-encounter", "wins"),
}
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
class Details:
    """What the organiser knows of an entrant. Only the club and the rating are public."""

    birth_year: int | None = None
    sex: Sex | None = None
    club: str = ""
    rating: int | None = None
    # These come from a TRF file, and are kept for the next one.
    birthday: str = ""  # MM/DD
    title: str = ""
    federation: str = ""
    fide_id: str = ""

    @property
    def team(self) -> str:
        return self.club.casefold()


@dataclass(frozen=True, slots=True)
class Section:
    id: int
    name: str
    sex: Sex | None = None
    born_from: int | None = None  # the earliest year of birth that it takes
    plays_with: int | None = None  # paired in that section, and ranked in this one
    system: System | None = None  # None for the event's, as with the rounds
    swiss_rounds: int | None = None


@dataclass(frozen=True, slots=True)
class Helper:
    """An account that may enter results."""

    user_id: int
    name: str


@dataclass(frozen=True, slots=True)
class Entrant:
    id: int
    name: str  # no two in an event are the same
    user_id: int | None = None  # None for a name on a list, who plays over the board
    rating: int | None = None  # when they entered
    attendance: Attendance = "present"
    list_key: str = ""  # names the pasted list that they came in, so that it is entered once
    details: Details = Details()
    section: int = 0  # 0 for none
    is_moved: bool = False  # the organiser chose the section, so the details do not
    byes: tuple[tuple[int, float], ...] = ()  # rounds that they sit out, and the points for each

    @property
    def strength(self) -> int | None:
        """A rating from the organiser comes before the account's."""
        return self.details.rating or self.rating


@dataclass(frozen=True, slots=True)
class Claim:
    """Someone asks the organiser for an entrant's place, usually from a new phone."""

    user_id: int
    name: str
    entrant: int
    drops_own: bool = False  # they say that the entry which they hold was made by mistake


@dataclass(frozen=True, slots=True)
class Board:
    first: int
    second: int | None  # None for a bye
    result: Result | None = None
    game_id: str | None = None  # None over the board
    is_played_out: bool = False  # whether the screen game reached a result of its own
    is_typed: bool = False  # whether the result came from the organiser
    original: Result | None = None  # the first result, once it has been changed
    earlier_games: tuple[str, ...] = ()  # begun on screen for this board, and left there

    @property
    def is_live(self) -> bool:
        return self.game_id is not None and self.result is None

    def without_game(self) -> "Board":
        earlier = (*self.earlier_games, self.game_id) if self.game_id else self.earlier_games
        return replace(self, game_id=None, earlier_games=earlier)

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
    is_requested: bool = False  # a bye that the pairing did not give


@dataclass(frozen=True, slots=True)
class Event:
    name: str
    game: str
    system: System
    swiss_rounds: int = 0
    meetings: int = 1  # of each pair in a round robin
    control: TimeControl | None = None
    is_rated: bool = False
    is_over_the_board: bool = False  # phones then only show the pairings
    takes_entries: bool = True
    is_ended: bool = False  # by the organiser, before the last round
    entrants: tuple[Entrant, ...] = ()
    last_entrant_id: int = 0
    claims: tuple[Claim, ...] = ()
    declined: tuple[int, ...] = ()  # the users whose last claim was turned down
    rounds: tuple[Round, ...] = ()  # each holds the boards of every section
    last_absent: tuple[int, ...] = ()  # from the latest round, in case it is cancelled
    # None in an event from before they could be chosen, which is still ranked as it was then.
    tiebreaks: tuple[Tiebreak, ...] | None = None
    is_seeded_by_entry: bool = False  # and not by rating, as when a file gave the order
    sections: tuple[Section, ...] = ()
    apart_rounds: int = 0  # team-mates do not meet in this many first rounds
    team_size: int = 0  # how many count for a team. 0 for no team results.
    teams_by: Literal["points", "places"] = "points"
    helpers: tuple[Helper, ...] = ()

    def groups(self) -> list[int]:
        """The sections that are paired by themselves. An event with none is the one group 0."""
        return [each.id for each in self.sections if each.plays_with is None] or [0]

    def section(self, section_id: int | None) -> Section:
        if found := next((each for each in self.sections if each.id == section_id), None):
            return found
        raise Refusal("section-not-found")

    def part(self, section_id: int) -> "Event":
        """Those who are paired with a section, and their rounds, as an event of its own."""
        if not (self.sections or section_id):
            return self
        group = self.section(self.section(section_id).plays_with or section_id)
        inside = {each.id for each in self.sections if group.id in (each.id, each.plays_with)}
        entrants = tuple(each for each in self.entrants if each.section in inside)
        ids = {each.id for each in entrants}
        rounds = (tuple(each for each in boards if each.first in ids) for boards in self.rounds)
        system = group.system or self.system
        return replace(
            self,
            system=system,
            swiss_rounds=group.swiss_rounds or self.swiss_rounds,
            meetings=1 if system == "swiss" else self.meetings,
            entrants=entrants,
            rounds=tuple(filter(None, rounds)),
            last_absent=tuple(each for each in self.last_absent if each in ids),
            sections=(),
        )

    def with_part(self, part: "Event") -> "Event":
        """Takes back a part whose rounds or attendance have changed."""
        if not self.sections:
            return part
        own = {each.id: each for each in part.entrants}
        rounds = (
            (*(each for each in boards if each.first not in own), *new)
            for boards, new in zip_longest(self.rounds, part.rounds, fillvalue=())
        )
        others = (each for each in self.last_absent if each not in own)
        return replace(
            self,
            entrants=tuple(own.get(each.id, each) for each in self.entrants),
            rounds=tuple(filter(None, rounds)),
            last_absent=(*others, *part.last_absent),
        )

    def seeded(self) -> list[Entrant]:
        """In the order of the starting ranks."""
        if self.is_seeded_by_entry or self.system == "round-robin":
            return list(self.entrants)
        return sorted(self.entrants, key=lambda each: -(each.strength or 0))

    def plays_next(self, entrant: Entrant) -> bool:
        has_bye = self.system == "swiss" and len(self.rounds) + 1 in dict(entrant.byes)
        return entrant.attendance == "present" and not has_bye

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
        for each in self.entrants:
            for number, points in each.byes:
                if number <= len(self.rounds) and self.system == "swiss":
                    found[each.id][number - 1] = Turn(None, Side.FIRST, points, False, True)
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
