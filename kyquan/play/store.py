"""Loading and saving games."""

import logging
import re
import secrets
from dataclasses import dataclass
from typing import Any

import msgspec
import sqlalchemy as sa

from game.catalog import GAMES
from game.match import referee
from game.match.match import Match
from game.match.pair import Pair
from game.rules import Refusal, Rules, Side
from kyquan import database
from kyquan.accounts.tables import users
from kyquan.accounts.users import User
from kyquan.play.tables import games

log = logging.getLogger(__name__)

_ID_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that is easily misread
_decoder = msgspec.json.Decoder(Match)

_first, _second = users.alias("first_user"), users.alias("second_user")
ALL_GAMES = sa.select(
    games,
    _first.c.name.label("first_name"),
    _first.c.login_key.label("first_login"),
    _second.c.name.label("second_name"),
    _second.c.login_key.label("second_login"),
).select_from(
    games.outerjoin(_first, games.c.first_id == _first.c.id).outerjoin(
        _second, games.c.second_id == _second.c.id
    )
)
_BY_ID = ALL_GAMES.where(games.c.id == sa.bindparam("game_id"))
_SAVE = games.update().where(
    games.c.id == sa.bindparam("game_id"), games.c.version == sa.bindparam("loaded_version")
)


class Conflict(Exception):
    """Someone else saved the game after it was loaded."""


@dataclass(frozen=True)
class StoredGame:
    id: str
    rules: Rules[Any]
    match: Match
    players: Pair[User | None]
    created_at: int
    is_public: bool
    is_quick: bool
    rematch_id: str | None


def load(game_id: str) -> StoredGame:
    if re.fullmatch("[a-z0-9]+", game_id):
        with database.read() as connection:
            if row := connection.execute(_BY_ID, {"game_id": game_id}).first():
                return _from_row(row)
    raise Refusal("game-not-found")


def load_all(query: sa.Select[*tuple[Any, ...]]) -> list[StoredGame]:
    """Run a query that was built on ALL_GAMES. One unreadable row does not hide the others."""
    with database.read() as connection:
        rows = connection.execute(query).all()
    found = []
    for row in rows:
        try:
            found.append(_from_row(row))
        except msgspec.DecodeError:
            log.exception("Game %s cannot be read", row.id)
    return found


def played_by(user_id: int) -> sa.ColumnElement[bool]:
    return (games.c.first_id == user_id) | (games.c.second_id == user_id)


def insert(
    connection: sa.Connection, game: str, match: Match, *, is_public: bool, is_quick: bool = False
) -> str:
    game_id = "".join(secrets.choice(_ID_LETTERS) for _ in range(10))
    fixed = {"id": game_id, "game": game, "created_at": match.active_at}
    flags = {"is_public": is_public, "is_quick": is_quick}
    connection.execute(games.insert(), fixed | flags | _columns(match))
    return game_id


def save(connection: sa.Connection, game: StoredGame, loaded_version: int) -> None:
    key = {"game_id": game.id, "loaded_version": loaded_version}
    values = _columns(game.match) | {"rematch_id": game.rematch_id}
    if not connection.execute(_SAVE, key | values).rowcount:
        raise Conflict


def _columns(match: Match) -> dict[str, Any]:
    computer = match.computer_side if match.status == "playing" else None
    needs_computer = computer and (
        match.turn is computer or match.open_offer("draw", computer.other)
    )
    return {
        "version": match.version,
        "status": match.status,
        "result": match.outcome.result if match.outcome else "*",
        "is_rated": match.terms.is_rated,
        "plies": len(match.line.moves),
        "first_id": match.user_id(Side.FIRST),
        "second_id": match.user_id(Side.SECOND),
        "active_at": match.active_at,
        "due_at": referee.deadline(match),
        "computer_due_at": 0 if needs_computer else None,
        "match": msgspec.json.encode(match).decode(),
    }


def _from_row(row: sa.Row[Any]) -> StoredGame:
    players = (
        User(user_id, name, is_guest=login is None) if user_id else None
        for user_id, name, login in (
            (row.first_id, row.first_name, row.first_login),
            (row.second_id, row.second_name, row.second_login),
        )
    )
    return StoredGame(
        id=row.id,
        rules=GAMES[row.game],
        match=_decoder.decode(row.match),
        players=Pair(*players),
        created_at=row.created_at,
        is_public=row.is_public,
        is_quick=row.is_quick,
        rematch_id=row.rematch_id,
    )
