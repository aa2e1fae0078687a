"""The tournament that clients are sent. It is the same for everyone."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from flask_babel import gettext
from gevent.lock import Semaphore
from msgspec.structs import asdict

from game.catalog import GAMES
from game.tournament import schedule
from game.tournament.event import (
    FORFEITS,
    Attendance,
    Board,
    Entrant,
    Event,
    Result,
    Sex,
    System,
    Tiebreak,
)
from game.tournament.standings import Standing, standings, tiebreaks_of
from game.tournament.teams import team_results
from kyquan.db import database
from kyquan.play import store as play
from kyquan.play.tables import games
from kyquan.play.views import Pace, view
from kyquan.services import services
from kyquan.tournaments import service, store
from kyquan.tournaments.starts import start_of
from kyquan.tournaments.store import StoredEvent
from kyquan.tournaments.tables import tournament_games
from kyquan.web.wire import Wire, encoded
from kyquan.work import pool

Status = Literal["open", "playing", "over"]

_building = Semaphore()
_SCORES: dict[Result | None, str] = {"+-": "1-0", "-+": "0-1", "--": "0-0"}


class EventSummary(Wire):
    """The part that a list of tournaments shows."""

    id: str
    name: str
    game: str
    system: System
    double: bool
    clock: Pace | None
    rated: bool
    organiser_id: int
    created_at: int
    status: Status
    player_count: int
    round: int
    planned_rounds: int


class NumberedStart(Wire):
    number: int
    pieces: str  # of the first player's back rank


class BoardView(Wire):
    board: int
    first: str
    second: str | None
    result: str | None
    forfeit: bool
    corrected_from: str | None
    played_out: bool
    game_id: str | None
    section: int  # in which it was paired and is numbered. 0 in an event with none.
    start: NumberedStart | None = None


class ByeView(Wire):
    round: int
    points: float


class StandingView(Wire):
    rank: int
    id: int
    name: str
    points: float
    buchholz: float | None
    sonneborn_berger: float
    direct: float | None
    wins: int
    user_id: int | None
    rating: int | None
    attendance: Attendance
    tiebreaks: dict[str, float | None]
    section: int
    club: str
    byes: list[ByeView]
    annulled: bool


class SectionView(Wire):
    id: int
    name: str
    sex: Sex | None
    born_from: int | None
    plays_with: int | None
    own_system: System | None  # these two are null where they follow the event's
    own_rounds: int | None
    system: System
    status: Status
    round: int
    planned_rounds: int


class TeamView(Wire):
    section: int  # 0 for the whole event
    rank: int
    name: str
    members: list[int]
    points: float
    places: int


class HelperView(Wire):
    user_id: int
    name: str


class ClaimView(Wire):
    user_id: int
    name: str
    entrant: int


class Tournament(EventSummary):
    stamp: str
    open: bool
    over_the_board: bool
    ended: bool
    rounds: list[list[BoardView]]
    standings: list[StandingView]
    declined: Sequence[int]  # the users whose request for a place was turned down
    claims: list[ClaimView]
    tiebreaks: Sequence[Tiebreak]
    swiss_rounds: int  # of the sections that have no number of their own
    by_fide: bool  # false in an event that is still ranked as an earlier version ranked it
    sections: list[SectionView]
    apart_rounds: int
    team_size: int
    teams_by: Literal["points", "places"]
    teams: list[TeamView]
    helpers: list[HelperView]


class LiveGame(Wire):
    id: str
    fen: str
    plies: int


class LiveGames(Wire):
    games: list[LiveGame]


def as_json(event_id: str, *, unless_stamp: str | None = None) -> str:
    """`null` for a client that is up to date."""
    with database.read() as connection:
        stamp = store.stamp(connection, event_id)
    if stamp == unless_stamp:
        return "null"
    era = services().database.era  # after a restore, a stamp can come round again
    with _building:  # after each result, every phone in the room asks for the same thing
        return _cached(event_id, (era, stamp), gettext("Deleted account"))


@lru_cache(maxsize=16)
def _cached(event_id: str, _moment: tuple[int, str], deleted_name: str) -> str:
    return pool.run(_encoded, event_id, deleted_name)


def _encoded(event_id: str, deleted_name: str) -> str:
    return encoded(build(service.load_for_showing(event_id, deleted_name)))


def build(stored: StoredEvent) -> Tournament:
    event = stored.event
    entrants, rows = {each.id: each for each in event.entrants}, standings(event)
    rounds: list[list[BoardView]] = [[] for _ in event.rounds]
    for group in event.groups():
        for shown, boards in zip(rounds, event.part(group).rounds, strict=False):
            shown += [_board(at, board, entrants, group) for at, board in enumerate(boards, 1)]
    for number, shown in enumerate(rounds, 1):
        fen = start_of(stored.id, event.game, number)
        if (start := GAMES[event.game].start_number(fen)) is not None:
            for board in shown:
                board.start = NumberedStart(start, fen.split()[0].split("/")[-1])
    return Tournament(
        **asdict(summary(stored)),
        stamp=stored.stamp,
        open=event.takes_entries,
        over_the_board=event.is_over_the_board,
        ended=event.is_ended,
        rounds=rounds,
        standings=[_standing(row, tiebreaks_of(event)) for row in rows],
        declined=event.declined,
        claims=[ClaimView(each.user_id, each.name, each.entrant) for each in event.claims],
        tiebreaks=tiebreaks_of(event),
        swiss_rounds=event.swiss_rounds,
        by_fide=event.tiebreaks is not None,
        sections=[_section(event, each.id) for each in event.sections],
        apart_rounds=event.apart_rounds,
        team_size=event.team_size,
        teams_by=event.teams_by,
        teams=[
            TeamView(section, rank, name, [row.entrant.id for row in members], points, places)
            for section, teams in team_results(event, rows).items()
            for rank, name, members, points, places in teams
        ],
        helpers=[HelperView(each.user_id, each.name) for each in event.helpers],
    )


def summary(stored: StoredEvent) -> EventSummary:
    event, control = stored.event, stored.event.control
    return EventSummary(
        id=stored.id,
        name=event.name,
        game=event.game,
        system=event.system,
        double=event.meetings == 2,
        clock=Pace.of(control) if control else None,
        rated=event.is_rated,
        organiser_id=stored.organiser_id,
        created_at=stored.created_at,
        status=_status(event),
        player_count=len(event.entrants),
        round=len(event.rounds),
        planned_rounds=schedule.planned_rounds(event),
    )


def live_games(event_id: str) -> LiveGames:
    with database.read() as connection:
        store.stamp(connection, event_id)  # refuses an unknown id
    query = play.ALL_GAMES.join(tournament_games, tournament_games.c.game_id == games.c.id)
    found = play.load_all(query.where(tournament_games.c.tournament_id == event_id))
    lines = {game.id: view(game, None).match.line for game in found}
    return LiveGames([LiveGame(key, line.fen, len(line.moves)) for key, line in lines.items()])


def score_of(result: Result | None) -> str | None:
    """A result in points, whether or not it was a forfeit."""
    return _SCORES.get(result, result)


def _status(event: Event) -> Status:
    return "over" if schedule.is_finished(event) else "playing" if event.rounds else "open"


def _section(event: Event, section_id: int) -> SectionView:
    own, part = event.section(section_id), event.part(section_id)
    return SectionView(
        *(own.id, own.name, own.sex, own.born_from, own.plays_with, own.system, own.swiss_rounds),
        system=part.system,
        status=_status(part),
        round=len(part.rounds),
        planned_rounds=schedule.planned_rounds(part),
    )


def _board(number: int, board: Board, entrants: dict[int, Entrant], section: int) -> BoardView:
    return BoardView(
        board=number,
        first=entrants[board.first].name,
        second=entrants[board.second].name if board.second else None,
        result=score_of(board.result),
        forfeit=board.result in FORFEITS,
        corrected_from=board.corrected_from,
        played_out=board.is_played_out,
        game_id=board.game_id,
        section=section,
    )


def _standing(row: Standing, codes: Sequence[Tiebreak]) -> StandingView:
    who = row.entrant
    return StandingView(
        rank=row.rank,
        id=who.id,
        name=who.name,
        points=row.points,
        buchholz=row.value("buchholz") if row.scores.is_swiss else None,
        sonneborn_berger=row.value("sonneborn-berger") or 0,
        direct=row.value("direct-encounter"),
        wins=int(row.value("wins") or 0),
        user_id=who.user_id,
        rating=who.strength,
        attendance=who.attendance,
        tiebreaks={code: row.value(code) for code in codes},
        section=who.section,
        club=who.details.club,
        byes=[ByeView(*each) for each in who.byes],
        annulled=row.is_annulled,
    )
