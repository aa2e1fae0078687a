"""Wins that a player missed in a reviewed game. They come back, unrated, until they are solved."""

import sqlalchemy as sa

from game.tactics.difficulty import first_rating
from game.tactics.puzzle import Puzzle
from game.tactics.shipped import Entry
from game.tactics.themes import themes_of
from kyquan import database
from kyquan.accounts.moderation import user_deleted
from kyquan.accounts.sessions import guest_logged_in
from kyquan.accounts.users import User
from kyquan.puzzles import store
from kyquan.puzzles.tables import missed_wins, puzzles
from kyquan.reviews.signals import MissedWin, win_missed


def waiting(user: User, game: str, most: int) -> list[store.StoredPuzzle]:
    """The unsolved ones: the untried first, then those tried longest ago."""
    query = store.ALL_PUZZLES.where(
        missed_wins.c.user_id == user.id, ~missed_wins.c.is_solved, puzzles.c.game == game
    )
    query = query.order_by(missed_wins.c.tried_at, missed_wins.c.game_id, missed_wins.c.ply).limit(
        most
    )
    with database.read() as connection:
        return [store.from_row(row) for row in connection.execute(query)]


def record(puzzle_id: str, *, is_solved: bool, now: int) -> None:
    values = {"is_solved": is_solved, "tried_at": now}
    with database.write() as connection:
        connection.execute(missed_wins.update().filter_by(puzzle_id=puzzle_id), values)


@win_missed.connect
def _add(missed: MissedWin, connection: sa.Connection) -> None:
    puzzle = Puzzle(missed.game, missed.fen, "", tuple(missed.solution), tuple(missed.also_good))
    key = puzzle.key(salt=f"{missed.user_id} {missed.game_id}")
    if connection.scalar(sa.select(puzzles.c.id).filter_by(id=key)):
        return
    themes = themes_of(puzzle)
    entry = Entry(puzzle, first_rating(puzzle, themes), themes)
    connection.execute(puzzles.insert(), store.as_row(key, entry))
    origin = {"user_id": missed.user_id, "game_id": missed.game_id, "ply": missed.ply}
    state = {"puzzle_id": key, "is_solved": False, "tried_at": 0}
    connection.execute(missed_wins.insert(), origin | state)


@guest_logged_in.connect
def _keep_guest_puzzles(guest: User, account: User) -> None:
    with database.write() as connection:
        theirs = missed_wins.update().filter_by(user_id=guest.id)
        connection.execute(theirs, {"user_id": account.id})


@user_deleted.connect
def _forget(user: User, connection: sa.Connection) -> None:
    theirs = missed_wins.delete().filter_by(user_id=user.id).returning(missed_wins.c.puzzle_id)
    for key in connection.scalars(theirs).all():
        connection.execute(puzzles.delete().filter_by(id=key))
