"""Which puzzle comes next."""

import random
from collections.abc import Collection
from datetime import date

import sqlalchemy as sa

from game.tactics import shipped
from game.tactics.themes import all_themes
from kyquan.accounts.users import User
from kyquan.db import database
from kyquan.puzzles.tables import attempts, shelves

_SPREAD = 60  # in rating, so that two players of one strength get different puzzles
_DAILY_RATINGS = range(1100, 2000)


def near(
    game: str, theme: str, rating: float, user: User | None, seen: Collection[str]
) -> str | None:
    """A new puzzle of about a rating; when there is none, an old one, though not one of `seen`
    while there are others."""
    shelf = sa.select(shelves.c.puzzle_id, shelves.c.rating).filter_by(game=game, theme=theme)
    unseen = shelf.where(shelves.c.puzzle_id.not_in(seen))
    tried = sa.exists().where(
        attempts.c.user_id == (user.id if user else 0), attempts.c.puzzle_id == shelves.c.puzzle_id
    )
    target, column = round(random.gauss(rating, _SPREAD)), shelves.c.rating
    with database.read() as connection:
        for query in (unseen.where(~tried), unseen, shelf):
            above = query.where(column >= target).order_by(column).limit(3)
            below = query.where(column < target).order_by(column.desc()).limit(3)
            if found := [*connection.execute(above), *connection.execute(below)]:
                found.sort(key=lambda row: abs(row.rating - target))
                return str(random.choice(found[:3]).puzzle_id)
    return None


def several(
    game: str, theme: str, rating: int, count: int, *without: Collection[str] | sa.Select[str]
) -> list[str]:
    """Up to `count` different puzzles of about a rating, the easiest first."""
    shelf = sa.select(shelves.c.puzzle_id, shelves.c.rating).filter_by(game=game, theme=theme)
    shelf, column = shelf.where(*map(shelves.c.puzzle_id.not_in, without)), shelves.c.rating
    choice = 2 * count + 3  # so that asking again brings others
    with database.read() as connection:
        above = shelf.where(column >= rating).order_by(column).limit(choice)
        below = shelf.where(column < rating).order_by(column.desc()).limit(choice)
        found = [*connection.execute(above), *connection.execute(below)]
    nearest = sorted(found, key=lambda row: abs(row.rating - rating))[:choice]
    chosen = random.sample(nearest, min(count, len(nearest)))
    return [row.puzzle_id for row in sorted(chosen, key=lambda row: row.rating)]


def of_the_day(game: str, day: date) -> str:
    """The same on every server: the shipped puzzles of middling strength take turns."""
    middling = [entry for entry in shipped.entries(game) if entry.rating in _DAILY_RATINGS]
    return middling[day.toordinal() % len(middling)].puzzle.key()


def stocked_themes(game: str) -> list[str]:
    with database.read() as connection:
        return [
            theme
            for theme in all_themes(game)
            if connection.scalar(sa.select(shelves).filter_by(game=game, theme=theme).limit(1))
        ]
