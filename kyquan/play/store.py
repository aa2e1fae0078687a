"""Loading and saving games."""

import logging
from contextlib import suppress
from functools import lru_cache
from typing import Any

import msgspec
import sqlalchemy as sa

from game.catalog import VARIANTS
from game.match import referee
from game.match.match import Match
from game.match.pair import Pair
from game.rules import Refusal, Rules, Side
from game.variant import Variant
from kyquan.accounts.tables import users
from kyquan.accounts.users import User
from kyquan.db import database
from kyquan.play.tables import games
from kyquan.web.codes import is_code, random_code

log = logging.getLogger(__name__)

_decoder = msgspec.json.Decoder(Match)

_first, _second = users.alias("first_user"), users.alias("second_user")
ALL_GAMES = sa.select(
    games,
    sa.func.coalesce(games.c.first_alias, _first.c.name).label("first_name"),
    _first.c.login_key.label("first_login"),
    _first.c.is_deleted.label("first_is_deleted"),
    _first.c.class_id.label("first_class"),
    sa.func.coalesce(games.c.second_alias, _second.c.name).label("second_name"),
    _second.c.login_key.label("second_login"),
    _second.c.is_deleted.label("second_is_deleted"),
    _second.c.class_id.label("second_class"),
).select_from(
    games.outerjoin(_first, games.c.first_id == _first.c.id).outerjoin(
        _second, games.c.second_id == _second.c.id
    )
)
_BY_ID = ALL_GAMES.where(games.c.id == sa.bindparam("game_id"))
IF_UNCHANGED = games.update().where(
    games.c.id == sa.bindparam("game_id"), games.c.version == sa.bindparam("loaded_version")
)


class Conflict(Exception):
    """Someone else saved the game after it was loaded."""


class StoredGame(msgspec.Struct, frozen=True):
    id: str
    variant: Variant
    match: Match
    players: Pair[User | None]
    created_at: int
    is_public: bool
    is_quick: bool
    rematch_id: str | None

    @property
    def rules(self) -> Rules[Any]:
        return self.variant.rules

    @property
    def has_lost_an_account(self) -> bool:
        return any(player and player.is_deleted for player in self.players)


def load(game_id: str) -> StoredGame:
    if is_code(game_id):
        with database.read() as connection:
            if row := connection.execute(_BY_ID, {"game_id": game_id}).first():
                return _from_row(row)
    raise Refusal("game-not-found")


def load_all(query: sa.Select[*tuple[Any, ...]], **parameters: object) -> list[StoredGame]:
    """Run a query that was built on ALL_GAMES. One unreadable row does not hide the others."""
    with database.read() as connection:
        rows = connection.execute(query, parameters).all()
    found = []
    for row in rows:
        with suppress(Refusal):
            found.append(_from_row(row))
    return found


def played_by(user_id: int) -> sa.ColumnElement[bool]:
    return (games.c.first_id == user_id) | (games.c.second_id == user_id)


def unfinished_of(user_id: int) -> sa.ColumnElement[bool]:
    return _played_with(user_id, games.c.status.in_(("open", "playing")))


def finished_of(user_id: int) -> sa.ColumnElement[bool]:
    return _played_with(user_id, games.c.status == "over")


def _played_with(user_id: int, status: sa.ColumnElement[bool]) -> sa.ColumnElement[bool]:
    """Written so that each half finds its rows in an index, however many games the site has."""
    return sa.or_(*((seat == user_id) & status for seat in games.c["first_id", "second_id"]))


def waiting_for(user_id: int) -> sa.ColumnElement[bool]:
    return unfinished_of(user_id) & (games.c.awaited_id == user_id)


def new_row(game: str, match: Match, *, is_public: bool, is_quick: bool = False) -> dict[str, Any]:
    game_id = random_code(10)
    fixed = {"id": game_id, "game": game, "created_at": match.active_at}
    flags = {"is_public": is_public, "is_quick": is_quick}
    return fixed | flags | _standing(match) | _progress(match)


def insert(connection: sa.Connection, game: str, match: Match, **flags: bool) -> str:
    connection.execute(games.insert(), row := new_row(game, match, **flags))
    return str(row["id"])


def set_alias(
    connection: sa.Connection, which: sa.ColumnElement[bool], side: Side, name: str | None
) -> None:
    connection.execute(games.update().where(which), {f"{side}_alias": name})


def save(connection: sa.Connection, loaded: StoredGame, changed: StoredGame) -> None:
    if not connection.execute(IF_UNCHANGED, _changes(loaded, changed)).rowcount:
        raise Conflict


def _changes(loaded: StoredGame, changed: StoredGame) -> dict[str, Any]:
    key = {"game_id": loaded.id, "loaded_version": loaded.match.version}
    before, values = loaded.match, _progress(changed.match)
    # Setting a column rewrites its indexes, even with the same value.
    if (before.seats, before.outcome) != (changed.match.seats, changed.match.outcome):
        values |= _standing(changed.match)
    if not before.computer_side:
        del values["computer_due_at"]
    if changed.rematch_id:
        values["rematch_id"] = changed.rematch_id
    return key | values


def _standing(match: Match) -> dict[str, Any]:
    return {
        "status": match.status,
        "result": match.outcome.result if match.outcome else "*",
        "is_rated": match.terms.is_rated,
        "days": match.terms.days,
        "first_id": match.user_id(Side.FIRST),
        "second_id": match.user_id(Side.SECOND),
    }


def _progress(match: Match) -> dict[str, Any]:
    computer = match.computer_side if match.status == "playing" else None
    needs_computer = computer and (
        match.turn is computer or match.open_offer("draw", computer.other)
    )
    return {
        "version": match.version,
        "plies": len(match.line.moves),
        "awaited_id": match.awaited_user,
        "active_at": match.active_at,
        "due_at": referee.deadline(match),
        "computer_due_at": 0 if needs_computer else None,
        "match": msgspec.json.encode(match).decode(),
    }


def _from_row(row: sa.Row[Any]) -> StoredGame:
    try:
        variant, match = VARIANTS[row.game], _decoder.decode(row.match)
        variant.rules.parse_fen(match.line.fen)
    except (msgspec.DecodeError, LookupError, TypeError, Refusal) as error:
        _report_once(row.id, repr(error))
        raise Refusal("game-damaged") from error
    players = (
        User(user_id, name, login is None, *rest) if user_id else None
        for user_id, name, login, *rest in (
            (row.first_id, row.first_name, row.first_login, row.first_is_deleted, row.first_class),
            (
                row.second_id,
                row.second_name,
                row.second_login,
                row.second_is_deleted,
                row.second_class,
            ),
        )
    )
    return StoredGame(
        id=row.id,
        variant=variant,
        match=match,
        players=Pair(*players),
        created_at=row.created_at,
        is_public=row.is_public,
        is_quick=row.is_quick,
        rematch_id=row.rematch_id,
    )


@lru_cache(maxsize=1000)
def _report_once(game_id: str, cause: str) -> None:
    log.error("Game %s cannot be read: %s", game_id, cause)
