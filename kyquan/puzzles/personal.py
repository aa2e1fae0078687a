"""Wins that a player missed in a reviewed game or record. They come back until solved."""

import sqlalchemy as sa

from game.catalog import VARIANTS
from game.tactics.difficulty import first_rating
from game.tactics.puzzle import Puzzle
from game.tactics.shipped import Entry
from game.tactics.themes import themes_of
from kyquan.accounts.signals import GuestLoggedIn, PersonDeleted
from kyquan.accounts.users import User
from kyquan.db import database
from kyquan.puzzles import store
from kyquan.puzzles.tables import missed_wins, puzzles
from kyquan.reviews.signals import MissedWin


def waiting(user: User, game: str, most: int) -> list[store.StoredPuzzle]:
    """The unsolved ones: the untried first, then those tried longest ago."""
    query = store.ALL_PUZZLES.where(
        missed_wins.c.user_id == user.id, ~missed_wins.c.is_solved, puzzles.c.game == game
    )
    query = query.order_by(*missed_wins.c["tried_at", "game_id", "record_id", "ply"]).limit(most)
    with database.read() as connection:
        return [store.from_row(row) for row in connection.execute(query)]


def record(puzzle_id: str, *, is_solved: bool, now: int) -> None:
    values = {"is_solved": is_solved, "tried_at": now}
    with database.write() as connection:
        connection.execute(missed_wins.update().filter_by(puzzle_id=puzzle_id), values)


def add(missed: MissedWin) -> None:
    if not VARIANTS[missed.game].has_puzzles:
        return
    connection = missed.connection
    puzzle = Puzzle(missed.game, missed.fen, "", tuple(missed.solution), tuple(missed.also_good))
    key = puzzle.key(salt=f"{missed.user_id} {missed.game_id}")
    if connection.scalar(sa.select(puzzles.c.id).filter_by(id=key)):
        return
    themes = themes_of(puzzle)
    entry = Entry(puzzle, first_rating(puzzle, themes), themes)
    connection.execute(puzzles.insert(), store.as_row(key, entry))
    origin = {"user_id": missed.user_id, "game_id": missed.game_id, "ply": missed.ply}
    origin["record_id"] = missed.record_id
    state = {"puzzle_id": key, "is_solved": False, "tried_at": 0}
    connection.execute(missed_wins.insert(), origin | state)


def hand_over(login: GuestLoggedIn) -> None:
    guest, account = login
    with database.write() as connection:
        theirs = missed_wins.update().filter_by(user_id=guest.id)
        connection.execute(theirs, {"user_id": account.id})


def forget(deleted: PersonDeleted) -> None:
    user, connection = deleted
    theirs = missed_wins.delete().filter_by(user_id=user.id).returning(missed_wins.c.puzzle_id)
    for key in connection.scalars(theirs).all():
        connection.execute(puzzles.delete().filter_by(id=key))
