"""What clients send about a tournament."""

import io
import re
from dataclasses import replace
from datetime import date
from itertools import count
from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from game.catalog import GAMES
from game.records.encoding import lines_of
from game.rules import Refusal, Side
from game.tournament import entries, rounds, sections
from game.tournament.event import (
    USUAL_TIEBREAKS,
    Attendance,
    Details,
    Event,
    Result,
    Section,
    Sex,
    System,
    Tiebreak,
)
from game.tournament.trf import reading
from kyquan.accounts.names import MAX_LENGTH as MAX_NAME_LENGTH
from kyquan.play.new_game import EqualClockRequest
from kyquan.web.payloads import one_line

MAX_TITLE_LENGTH = 100
MOST_SWISS_ROUNDS = 50

MAX_CLUB_LENGTH = 60
MOST_HELPERS = 50

_Year = Annotated[int, Meta(ge=1900, le=2099)]
_Rating = Annotated[int, Meta(ge=0, le=9999)]
_Rounds = Annotated[int, Meta(ge=1, le=MOST_SWISS_ROUNDS)]
_Tiebreaks = Annotated[list[Tiebreak], Meta(max_length=20)]
_Number = Annotated[int, Meta(ge=1, le=1_000_000)]
_AS_FORFEIT: dict[str, Result] = {"1-0": "+-", "0-1": "-+", "0-0": "--"}


class Person(Struct):
    """As `/api/name-list` gives one, or with a year."""

    name: str
    birth_date: str | None = None
    birth_year: _Year | None = None
    sex: Sex | None = None
    club: str | None = None
    rating: _Rating | None = None

    def listed(self) -> entries.Listed:
        name = player_name(self.name)
        year = self.birth_year or _year_in(self.birth_date or "", name)
        return name, Details(year, self.sex, _club(self.club), self.rating or None)


_People = Annotated[list[str | Person], Meta(max_length=2000)]


class NewSection(Struct):
    name: str
    id: _Number | None = None  # of one that exists, or one that `plays_with` names
    sex: Sex | None = None
    born_from: _Year | None = None
    plays_with: int | None = None
    system: System | None = None
    rounds: _Rounds | None = None


_Sections = Annotated[list[NewSection], Meta(max_length=sections.MOST_SECTIONS)]


class Sections(Struct):
    sections: _Sections

    def applied_to(self, event: Event) -> Event:
        """One that has no id is the section of that name, or else a new one."""
        known = {each.name: each.id for each in event.sections}
        unused = count(max([0, *known.values(), *(each.id or 0 for each in self.sections)]) + 1)
        wanted = [
            Section(
                each.id or known.get(one_line(each.name)) or next(unused),
                _title(each.name, MAX_NAME_LENGTH),
                *(each.sex, each.born_from, each.plays_with, each.system, each.rounds),
            )
            for each in self.sections
        ]
        return sections.arrange(event, wanted)


class Import(Struct):
    game: str
    trf: str = ""
    file: bytes | None = None  # instead, in base64 and in any encoding
    tiebreaks: _Tiebreaks | None = None

    def event(self) -> Event:
        if self.game not in GAMES:
            raise Refusal("unknown-game")
        text = "\n".join(lines_of(io.BytesIO(self.file))) if self.file else self.trf
        return _with_tiebreaks(reading.read(text, self.game, one_line), self.tiebreaks)


class NewEvent(Struct):
    name: str
    game: str
    system: System
    rounds: int | None = None
    players: _People | None = None
    tiebreaks: _Tiebreaks | None = None
    sections: _Sections | None = None
    double: bool = False
    clock: EqualClockRequest | None = None
    rated: bool = False
    over_the_board: bool = False

    def event(self) -> Event:
        if self.game not in GAMES:
            raise Refusal("unknown-game")
        is_swiss = self.system == "swiss"
        event = Event(
            _title(self.name),
            self.game,
            self.system,
            swiss_rounds=_swiss_rounds(self.rounds, least=1) if is_swiss else 0,
            meetings=2 if self.double and not is_swiss else 1,
            control=self.clock.control(Side.FIRST) if self.clock else None,
            is_rated=self.rated,
            is_over_the_board=self.over_the_board,
            tiebreaks=USUAL_TIEBREAKS[self.system],
        )
        event = Sections(self.sections or []).applied_to(_with_tiebreaks(event, self.tiebreaks))
        return entries.add(event, Players(self.players or []).listed())


class SettingsChange(Struct):
    """What is left out stays as it is."""

    name: str | None = None
    rounds: int | None = None
    open: bool | None = None
    over_the_board: bool | None = None
    ended: bool | None = None
    tiebreaks: _Tiebreaks | None = None
    apart_rounds: Annotated[int, Meta(ge=0, le=MOST_SWISS_ROUNDS)] | None = None
    team_size: Annotated[int, Meta(ge=0, le=50)] | None = None
    teams_by: Literal["points", "places"] | None = None

    def applied_to(self, event: Event) -> Event:
        if self.name is not None:
            event = replace(event, name=_title(self.name))
        if self.rounds is not None and event.system == "swiss":
            event = replace(event, swiss_rounds=_swiss_rounds(self.rounds, least=1))
        for part in map(event.part, event.groups()):
            if self.rounds is not None and part.system == "swiss":
                _swiss_rounds(part.swiss_rounds, least=len(part.rounds))
            if self.ended:
                rounds.check_results_are_in(part)
        changes: dict[str, Any] = {
            "takes_entries": self.open,
            "is_over_the_board": self.over_the_board,
            "is_ended": self.ended,
            "apart_rounds": self.apart_rounds,
            "team_size": self.team_size,
            "teams_by": self.teams_by,
        }
        event = replace(event, **{key: new for key, new in changes.items() if new is not None})
        return _with_tiebreaks(event, self.tiebreaks)


class NextRound(Struct):
    round: _Number | None = None
    section: int | None = None  # None for all of them
    pairs: Annotated[list[tuple[int, int | None]], Meta(max_length=500)] | None = None  # by hand


class WhichRound(Struct, kw_only=True):
    round: int
    section: int = 0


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
    on: Literal["board", "screen"]


class Players(Struct):
    players: _People
    key: Annotated[str, Meta(pattern=r"^[a-z0-9]{0,20}\Z")] = ""  # the same when it is sent again

    def listed(self) -> list[entries.Listed]:
        return [(Person(each) if isinstance(each, str) else each).listed() for each in self.players]


class Joining(Struct):
    namesake: bool = False  # true for a different person with a name that is already in
    entrant: int | None = None  # asks for this place instead of a new one
    drop_own: bool = False  # the caller's present entry was a mistake


class Bye(Struct):
    round: int
    points: float


class PlayerChange(Struct):
    """What is left out stays as it is, and null clears a detail."""

    entrant: int
    name: str | None = None
    attendance: Attendance | None = None
    remove: bool = False
    birth_year: _Year | UnsetType | None = UNSET
    sex: Sex | UnsetType | None = UNSET
    club: str | UnsetType | None = UNSET
    rating: _Rating | UnsetType | None = UNSET
    section: int | None = None
    byes: Annotated[list[Bye], Meta(max_length=MOST_SWISS_ROUNDS)] | None = None

    def applied_to(self, event: Event) -> Event:
        if self.remove:
            return entries.remove(event, self.entrant)
        current = event.entrant(self.entrant)
        name = current.name if self.name in (None, current.name) else player_name(self.name or "")
        attendance = self.attendance or current.attendance
        event = entries.edit(event, self.entrant, name=name, attendance=attendance)
        given = {key: getattr(self, key) for key in ("birth_year", "sex", "club", "rating")}
        given = {key: value for key, value in given.items() if value is not UNSET}
        if "club" in given:
            given["club"] = _club(given["club"])
        event = entries.describe(event, self.entrant, replace(current.details, **given))
        if self.section is not None:
            event = entries.move(event, self.entrant, self.section)
        if self.byes is None:
            return event
        if any(each.points not in (0, 0.5, 1) for each in self.byes):
            raise Refusal("bad-request", cause="a bye is worth 0, 0.5 or 1")
        return entries.with_byes(event, self.entrant, {bye.round: bye.points for bye in self.byes})


class HelperChange(Struct):
    add: Annotated[str, Meta(max_length=200)] | None = None  # an account's name
    remove: int | None = None  # an account's id


class Verdict(Struct):
    user_id: int
    entrant: int
    granted: bool


def player_name(typed: str) -> str:
    if not 1 <= len(name := one_line(typed)) <= MAX_NAME_LENGTH:
        raise Refusal("player-name-length", name=name[:60], most=MAX_NAME_LENGTH)
    return name


def _title(typed: str, most: int = MAX_TITLE_LENGTH) -> str:
    if not 1 <= len(title := one_line(typed)) <= most:
        raise Refusal("name-length", most=most)
    return title


def _club(typed: str | None) -> str:
    if len(club := one_line(typed or "")) > MAX_CLUB_LENGTH:
        raise Refusal("club-length", club=club[:80], most=MAX_CLUB_LENGTH)
    return club


def _year_in(birth_date: str, name: str) -> int | None:
    """A year of two digits is the latest that is not still to come."""
    if whole := re.search(r"(?<!\d)(?:19|20)[0-9]{2}(?!\d)", birth_date):
        return int(whole[0])
    if short := re.fullmatch(r"\d\d?[/.-]\d\d?[/.-]([0-9]{2})", birth_date.strip()):
        return 2000 + int(short[1]) - 100 * (2000 + int(short[1]) > date.today().year)
    if any(map(str.isdigit, birth_date)):
        raise Refusal("bad-birth-date", name=name, text=one_line(birth_date)[:40])
    return None


def _with_tiebreaks(event: Event, codes: list[Tiebreak] | None) -> Event:
    if codes and len(set(codes)) < len(codes):
        raise Refusal("bad-request", cause="a tie-break is listed twice")
    return event if codes is None else replace(event, tiebreaks=tuple(codes))


def _swiss_rounds(count: int | None, *, least: int) -> int:
    if count is None or not least <= count <= MOST_SWISS_ROUNDS:
        raise Refusal("swiss-rounds", least=least, most=MOST_SWISS_ROUNDS)
    return count
