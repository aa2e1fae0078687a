"""A player's finished games: filtered and paged."""

from typing import Annotated, Any, Literal, NamedTuple

import sqlalchemy as sa
from msgspec import Meta, Struct

from game.rules import Side
from kyquan.db import database
from kyquan.play import store
from kyquan.play.tables import games
from kyquan.play.views import Summary, summary
from kyquan.web.payloads import PageNumber

PAGE_SIZE = 20
RESULTS = {
    Side.FIRST: {"won": "1-0", "drawn": "1/2-1/2", "lost": "0-1"},
    Side.SECOND: {"won": "0-1", "drawn": "1/2-1/2", "lost": "1-0"},
}

Query = sa.Select[*tuple[Any, ...]]


class Filters(Struct):
    game: Annotated[str, Meta(pattern="^[a-z0-9]*$")] = ""
    result: Literal["", "won", "drawn", "lost"] = ""
    kind: Literal["", "rated", "casual", "computer"] = ""
    page: PageNumber = 1


class Page(NamedTuple):
    games: list[Summary]
    has_more: bool


def unfinished(user_id: int, viewer: int | None, *, sees_all: bool) -> list[Summary]:
    query = store.ALL_GAMES.where(store.unfinished_of(user_id))
    found = store.load_all(query.order_by(games.c.active_at.desc()).limit(100))
    return [summary(game, viewer) for game in found if sees_all or game.is_public]


def finished(user_id: int, filters: Filters, viewer: int | None, *, sees_all: bool) -> Page:
    """Each seat's newest games come from its own index, so a long history costs no more."""
    skipped = (filters.page - 1) * PAGE_SIZE
    newest: set[tuple[int, str]] = set()
    with database.read() as connection:
        for side in Side:
            query = _chosen(finished_as(side, user_id), side, filters, sees_all)
            query = query.add_columns(games.c.created_at, games.c.id)
            query = query.order_by(games.c.created_at.desc(), games.c.id.desc())
            rows = connection.execute(query.limit(skipped + PAGE_SIZE + 1))
            newest.update((row.created_at, row.id) for row in rows)
    ids = [game_id for _, game_id in sorted(newest, reverse=True)[skipped:]]
    found = store.load_all(store.ALL_GAMES.where(games.c.id.in_(ids[:PAGE_SIZE])))
    found.sort(key=lambda game: ids.index(game.id))
    return Page([summary(game, viewer) for game in found], len(ids) > PAGE_SIZE)


def finished_as(side: Side, user_id: int) -> Query:
    return sa.select().where(games.c[f"{side}_id"] == user_id, games.c.status == "over")


def _chosen(query: Query, side: Side, filters: Filters, sees_all: bool) -> Query:
    # Rooms that nobody joined and games aborted at the start are not worth a line.
    query = query.where((games.c.result != "*") | (games.c.plies > 1))
    if not sees_all:
        # Written plainly, this would lead SQLite to walk the lobby's index of all public games.
        query = query.where(games.c.is_public.is_not(False))
    if filters.game:
        query = query.where(games.c.game == filters.game)
    if filters.result:
        query = query.where(has_opponent(), games.c.result == RESULTS[side][filters.result])
    if filters.kind:
        against_computer = games.c[f"{side.other}_id"].is_(None)
        casual = ~games.c.is_rated & ~against_computer
        kinds = {"rated": games.c.is_rated, "casual": casual, "computer": against_computer}
        query = query.where(kinds[filters.kind])
    return query


def has_opponent() -> sa.ColumnElement[bool]:
    """A game on one screen is neither won nor lost, since its owner sat on both sides."""
    return games.c.first_id.is_distinct_from(games.c.second_id)
