"""The tournament that clients are sent. It is the same for everyone."""

import json
from functools import lru_cache

from game.tournament import schedule
from game.tournament.event import FORFEITS, Board, Entrant, Event, Result
from game.tournament.standings import Standing, standings
from kyquan import database
from kyquan.payloads import Json
from kyquan.play import store as play
from kyquan.play.tables import games
from kyquan.tournaments import service, store
from kyquan.tournaments.store import StoredEvent
from kyquan.tournaments.tables import tournament_games

_SCORES: dict[Result | None, str] = {"+-": "1-0", "-+": "0-1", "--": "0-0"}


def as_json(event_id: str, *, unless_stamp: str | None = None) -> str:
    """`null` for a client that is up to date."""
    with database.read() as connection:
        stamp = store.stamp(connection, event_id)
    return "null" if stamp == unless_stamp else _encoded(event_id, stamp)


@lru_cache(maxsize=16)  # after each result, every phone in the room asks for the same thing
def _encoded(event_id: str, _stamp: str) -> str:
    return json.dumps(build(service.load(event_id)), ensure_ascii=False, separators=(",", ":"))


def build(stored: StoredEvent) -> Json:
    event = stored.event
    entrants = {each.id: each for each in event.entrants}
    return summary(stored) | {
        "stamp": stored.stamp,
        "open": event.takes_entries,
        "on_wood": event.is_on_wood,
        "ended": event.is_ended,
        "rounds": [
            [_board(number, board, entrants) for number, board in enumerate(boards, 1)]
            for boards in event.rounds
        ],
        "standings": [_standing(row) for row in standings(event)],
        "claims": [
            {"user_id": each.user_id, "name": each.name, "entrant": each.entrant}
            for each in event.claims
        ],
    }


def summary(stored: StoredEvent) -> Json:
    """The part that a list of tournaments shows."""
    event, control = stored.event, stored.event.control
    return {
        "id": stored.id,
        "name": event.name,
        "game": event.game,
        "system": event.system,
        "double": event.meetings == 2,
        "clock": control
        and {"initial": control.initial.first / 1000, "increment": control.increment / 1000},
        "rated": event.is_rated,
        "organiser_id": stored.organiser_id,
        "created_at": stored.created_at,
        "status": _status(event),
        "player_count": len(event.entrants),
        "round": len(event.rounds),
        "planned_rounds": schedule.planned_rounds(event),
    }


def live_games(event_id: str) -> list[Json]:
    with database.read() as connection:
        store.stamp(connection, event_id)  # refuses an unknown id
    query = play.ALL_GAMES.join(tournament_games, tournament_games.c.game_id == games.c.id)
    return [
        {"id": game.id, "fen": game.match.line.fen, "plies": len(game.match.line.moves)}
        for game in play.load_all(query.where(tournament_games.c.tournament_id == event_id))
    ]


def score_of(result: Result | None) -> str | None:
    """A result in points, whether or not it was a forfeit."""
    return _SCORES.get(result, result)


def _status(event: Event) -> str:
    if schedule.is_finished(event):
        return "over"
    return "playing" if event.rounds else "open"


def _board(number: int, board: Board, entrants: dict[int, Entrant]) -> Json:
    return {
        "board": number,
        "first": entrants[board.first].name,
        "second": board.second and entrants[board.second].name,
        "result": score_of(board.result),
        "forfeit": board.result in FORFEITS,
        "corrected_from": board.corrected_from,
        "played_out": board.is_played_out,
        "game_id": board.game_id,
    }


def _standing(row: Standing) -> Json:
    entrant = row.entrant
    return {
        "rank": row.rank,
        "id": entrant.id,
        "name": entrant.name,
        "points": row.points,
        "buchholz": row.buchholz,
        "sonneborn_berger": row.sonneborn_berger,
        "direct": row.direct,
        "wins": row.wins,
        "user_id": entrant.user_id,
        "rating": entrant.rating,
        "attendance": entrant.attendance,
    }
