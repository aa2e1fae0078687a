"""Loading and saving tournaments. Loading takes in the results of the games that have ended."""

from dataclasses import dataclass
from typing import Any

import msgspec
import sqlalchemy as sa

from game.rules import Refusal
from game.tournament import rounds
from game.tournament.event import Board, Event
from kyquan.play.tables import games
from kyquan.tournaments.tables import tournament_games, tournament_users, tournaments
from kyquan.web.codes import is_code, random_code

_decoder = msgspec.json.Decoder(Event)

_ENDED = (
    sa.select(games.c.id, games.c.result)
    .join_from(tournament_games, games)
    .where(tournament_games.c.tournament_id == sa.bindparam("event_id"), games.c.status == "over")
)
_STAMP = sa.select(
    tournaments.c.version, _ENDED.with_only_columns(sa.func.count()).scalar_subquery()
).where(tournaments.c.id == sa.bindparam("event_id"))
_ROW = _STAMP.add_columns(*tournaments.c["organiser_id", "created_at", "event"])


@dataclass(frozen=True)
class StoredEvent:
    id: str
    organiser_id: int
    created_at: int
    event: Event
    stamp: str


def stamp(connection: sa.Connection, event_id: str) -> str:
    """Changes whenever the event does, or one of its games ends. It is cheap to ask often."""
    return _stamp_of(_fetch(connection, _STAMP, event_id))


def load(connection: sa.Connection, event_id: str) -> StoredEvent:
    row = _fetch(connection, _ROW, event_id)
    ended = connection.execute(_ENDED, {"event_id": event_id})
    outcomes = {game_id: None if result == "*" else result for game_id, result in ended}
    event = rounds.with_outcomes(_decoder.decode(row.event), outcomes)
    return StoredEvent(event_id, row.organiser_id, row.created_at, event, _stamp_of(row))


def organised_by(connection: sa.Connection, user_id: int) -> list[str]:
    return list(connection.scalars(sa.select(tournaments.c.id).filter_by(organiser_id=user_id)))


def entered_by(connection: sa.Connection, user_id: int) -> list[str]:
    query = sa.select(tournament_users.c.tournament_id).filter_by(user_id=user_id)
    return list(connection.scalars(query))


def newest(connection: sa.Connection, user_id: int, skipped: int, most: int) -> list[StoredEvent]:
    """Those that a person organises, helps with or plays in."""
    ids = organised_by(connection, user_id) + entered_by(connection, user_id)
    query = sa.select(tournaments.c.id).where(tournaments.c.id.in_(ids))
    query = query.order_by(tournaments.c.created_at.desc(), tournaments.c.id)
    chosen = connection.scalars(query.offset(skipped).limit(most)).all()
    return [load(connection, event_id) for event_id in chosen]


def insert(connection: sa.Connection, organiser_id: int, event: Event, now: int) -> str:
    while True:
        event_id = random_code(6)
        if not connection.scalar(sa.select(tournaments.c.id).filter_by(id=event_id)):
            break
    row = {"id": event_id, "organiser_id": organiser_id, "created_at": now, "version": 0}
    connection.execute(tournaments.insert(), row | {"event": _encoded(event)})
    return event_id


def save(connection: sa.Connection, event_id: str, event: Event) -> None:
    update = tournaments.update().filter_by(id=event_id)
    connection.execute(update.values(event=_encoded(event), version=tournaments.c.version + 1))
    people = {each.user_id for each in event.entrants} | {each.user_id for each in event.claims}
    people |= {each.user_id for each in event.helpers}
    _mirror(connection, tournament_users.c.user_id, event_id, people - {None})
    _mirror(connection, tournament_games.c.game_id, event_id, set(live_boards(event)))


def delete(connection: sa.Connection, event_id: str) -> None:
    for table in (tournament_games, tournament_users):
        connection.execute(table.delete().filter_by(tournament_id=event_id))
    connection.execute(tournaments.delete().filter_by(id=event_id))


def live_boards(event: Event) -> dict[str, Board]:
    """The board of each screen game that is still going."""
    return {board.game_id: board for board in event.boards() if board.game_id and board.is_live}


def _fetch(
    connection: sa.Connection, query: sa.Select[*tuple[Any, ...]], event_id: str
) -> sa.Row[*tuple[Any, ...]]:
    if is_code(event_id) and (row := connection.execute(query, {"event_id": event_id}).first()):
        return row
    raise Refusal("event-not-found")


def _stamp_of(row: sa.Row[*tuple[Any, ...]]) -> str:
    return f"{row[0]}.{row[1]}"


def _encoded(event: Event) -> str:
    return msgspec.json.encode(event).decode()


def _mirror(
    connection: sa.Connection, column: sa.Column[Any], event_id: str, wanted: set[Any]
) -> None:
    table = column.table
    is_ours = table.c.tournament_id == event_id
    present = set(connection.scalars(sa.select(column).where(is_ours)))
    if gone := present - wanted:
        connection.execute(table.delete().where(is_ours, column.in_(gone)))
    if new := [{"tournament_id": event_id, column.name: each} for each in wanted - present]:
        connection.execute(table.insert(), new)
