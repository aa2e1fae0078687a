"""A player's finished games: counted, filtered and paged."""

from typing import Annotated, Literal, NamedTuple

import sqlalchemy as sa
from msgspec import Meta, Struct

from kyquan import database
from kyquan.play import state, store
from kyquan.play.tables import games

PAGE_SIZE = 20


class Filters(Struct):
    game: str = ""
    result: Literal["", "won", "drawn", "lost"] = ""
    kind: Literal["", "rated", "casual", "computer"] = ""
    page: Annotated[int, Meta(ge=1, le=1_000_000)] = 1


class Page(NamedTuple):
    games: list[state.State]
    has_more: bool


def unfinished(user_id: int, *, is_own: bool) -> list[state.State]:
    query = store.ALL_GAMES.where(_visible(user_id, is_own), games.c.status != "over")
    found = store.load_all(query.order_by(games.c.active_at.desc()).limit(100))
    return [state.summary(game) for game in found]


def finished(user_id: int, filters: Filters, *, is_own: bool) -> Page:
    query = store.ALL_GAMES.where(_visible(user_id, is_own), games.c.status == "over")
    # Rooms that nobody joined and games aborted at the start are not worth a line.
    query = query.where((games.c.plies > 1) | (games.c.result != "*"))
    if filters.game:
        query = query.where(games.c.game == filters.game)
    if filters.result:
        query = query.where(_results(user_id)[filters.result])
    if filters.kind:
        against_computer = games.c.first_id.is_(None) | games.c.second_id.is_(None)
        casual = ~games.c.is_rated & ~against_computer
        kinds = {"rated": games.c.is_rated, "casual": casual, "computer": against_computer}
        query = query.where(kinds[filters.kind])
    query = query.order_by(games.c.created_at.desc(), games.c.id)
    found = store.load_all(query.offset((filters.page - 1) * PAGE_SIZE).limit(PAGE_SIZE + 1))
    return Page([state.summary(game) for game in found[:PAGE_SIZE]], len(found) > PAGE_SIZE)


def tallies(user_id: int) -> dict[str, sa.RowMapping]:
    """For each game, how many were won, drawn and lost."""
    counts = (sa.func.count().filter(test).label(name) for name, test in _results(user_id).items())
    query = sa.select(games.c.game, *counts).where(store.played_by(user_id)).group_by(games.c.game)
    with database.read() as connection:
        return {row["game"]: row for row in connection.execute(query).mappings()}


def _visible(user_id: int, is_own: bool) -> sa.ColumnElement[bool]:
    return store.played_by(user_id) if is_own else store.played_by(user_id) & games.c.is_public


def _results(user_id: int) -> dict[str, sa.ColumnElement[bool]]:
    """Games on one screen count as none of these, since their owner sat on both sides."""
    has_opponent = games.c.first_id.is_distinct_from(games.c.second_id)
    is_first = games.c.first_id == user_id
    return {
        "won": has_opponent & (games.c.result == sa.case((is_first, "1-0"), else_="0-1")),
        "drawn": has_opponent & (games.c.result == "1/2-1/2"),
        "lost": has_opponent & (games.c.result == sa.case((is_first, "0-1"), else_="1-0")),
    }
