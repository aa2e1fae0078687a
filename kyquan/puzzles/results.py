"""Players' results and ratings. An attempt is a game between a player and a puzzle."""

from dataclasses import asdict
from enum import StrEnum
from typing import Any

import sqlalchemy as sa

from game.rating import Rating
from kyquan.accounts.signals import GuestLoggedIn, PersonDeleted
from kyquan.accounts.users import User
from kyquan.db import database
from kyquan.puzzles.tables import attempts, puzzles, shelves, solvers

_NEWCOMER = Rating(1100)  # low, since a first puzzle that is too hard is also the last


class Result(StrEnum):
    SOLVED = "solved"
    FAILED = "failed"  # by a wrong move, or by asking for the solution
    HINTED = "hinted"  # which changes no rating


def rating_of(user: User | None, game: str) -> Rating:
    with database.read() as connection:
        return _rating(connection, user.id, game) if user else _NEWCOMER


def first_attempt(user: User, puzzle_id: str) -> sa.Row[Any] | None:
    query = sa.select(attempts).filter_by(user_id=user.id, puzzle_id=puzzle_id)
    with database.read() as connection:
        return connection.execute(query).first()


def latest(user: User, game: str, most: int) -> list[sa.Row[Any]]:
    """The last attempts, oldest first."""
    query = sa.select(attempts).filter_by(user_id=user.id, game=game)
    with database.read() as connection:
        rows = connection.execute(query.order_by(attempts.c.played_at.desc()).limit(most))
        return list(rows)[::-1]


def record(user: User, puzzle_id: str, result: Result, now: int) -> None:
    """Note how a public puzzle went, and change both ratings. Only the first time counts."""
    key = {"user_id": user.id, "puzzle_id": puzzle_id}
    with database.write(user.lock, f"puzzle {puzzle_id}") as connection:
        if connection.execute(sa.select(attempts).filter_by(**key)).first():
            return
        row = connection.execute(sa.select(puzzles).filter_by(id=puzzle_id)).one()
        before = after = _rating(connection, user.id, row.game)
        if result is not Result.HINTED:
            puzzle, points = Rating(row.rating, row.deviation), int(result is Result.SOLVED)
            after = before.after_playing([(puzzle, points)])
            _save_solver(connection, {"user_id": user.id, "game": row.game}, after)
            _save_puzzle(connection, puzzle_id, puzzle.after_playing([(before, 1 - points)]))
        rating = round(after.value)
        numbers = {"rating": rating, "change": rating - round(before.value), "played_at": now}
        connection.execute(attempts.insert(), key | numbers | {"game": row.game, "result": result})


def _rating(connection: sa.Connection, user_id: int, game: str) -> Rating:
    row = connection.execute(sa.select(solvers).filter_by(user_id=user_id, game=game)).first()
    return Rating(row.value, row.deviation, row.volatility) if row else _NEWCOMER


def _save_solver(connection: sa.Connection, key: dict[str, Any], rating: Rating) -> None:
    if not connection.execute(solvers.update().filter_by(**key), asdict(rating)).rowcount:
        connection.execute(solvers.insert(), key | asdict(rating))


def _save_puzzle(connection: sa.Connection, puzzle_id: str, rating: Rating) -> None:
    values = {"rating": rating.value, "deviation": rating.deviation, "plays": puzzles.c.plays + 1}
    connection.execute(puzzles.update().filter_by(id=puzzle_id).values(values))
    on_shelves = shelves.update().filter_by(puzzle_id=puzzle_id)
    connection.execute(on_shelves, {"rating": round(rating.value)})


def hand_over(login: GuestLoggedIn) -> None:
    """Where both have a result or a rating, the account's stands."""
    guest, account = login
    with database.write(guest.lock, account.lock) as connection:
        for table, name in ((attempts, "puzzle_id"), (solvers, "game")):
            theirs = sa.select(table.c[name]).filter_by(user_id=account.id)
            moved = table.update().filter_by(user_id=guest.id).where(table.c[name].not_in(theirs))
            connection.execute(moved, {"user_id": account.id})


def forget(deleted: PersonDeleted) -> None:
    user, connection = deleted
    for table in (attempts, solvers):
        connection.execute(table.delete().filter_by(user_id=user.id))
