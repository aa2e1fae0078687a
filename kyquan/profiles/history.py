"""A player's finished games: counted, filtered and paged."""

from typing import Annotated, Any, Literal, NamedTuple

import sqlalchemy as sa
from msgspec import Meta, Struct

from game.catalog import GAMES
from game.rules import Side
from kyquan import database
from kyquan.play import state, store
from kyquan.play.tables import games

PAGE_SIZE = 20
_RESULTS = {
    Side.FIRST: {"won": "1-0", "drawn": "1/2-1/2", "lost": "0-1"},
    Side.SECOND: {"won": "0-1", "drawn": "1/2-1/2", "lost": "1-0"},
}

Query = sa.Select[*tuple[Any, ...]]


class Filters(Struct):
    game: Annotated[str, Meta(pattern="^[a-z]*$")] = ""
    result: Literal["", "won", "drawn", "lost"] = ""
    kind: Literal["", "rated", "casual", "computer"] = ""
    page: Annotated[int, Meta(ge=1, le=1_000_000)] = 1


class Page(NamedTuple):
    games: list[state.State]
    has_more: bool


def unfinished(user_id: int, *, is_own: bool) -> list[state.State]:
    query = store.ALL_GAMES.where(store.unfinished_of(user_id))
    found = store.load_all(query.order_by(games.c.active_at.desc()).limit(100))
    return [state.summary(game) for game in found if is_own or game.is_public]


def finished(user_id: int, filters: Filters, *, is_own: bool) -> Page:
    """Each seat's newest games come from its own index, so a long history costs no more."""
    skipped = (filters.page - 1) * PAGE_SIZE
    newest: set[tuple[int, str]] = set()
    with database.read() as connection:
        for side in Side:
            query = _chosen(_finished_as(side, user_id), side, filters, is_own)
            query = query.add_columns(games.c.created_at, games.c.id)
            query = query.order_by(games.c.created_at.desc(), games.c.id.desc())
            rows = connection.execute(query.limit(skipped + PAGE_SIZE + 1))
            newest.update((row.created_at, row.id) for row in rows)
    ids = [game_id for _, game_id in sorted(newest, reverse=True)[skipped:]]
    found = store.load_all(store.ALL_GAMES.where(games.c.id.in_(ids[:PAGE_SIZE])))
    found.sort(key=lambda game: ids.index(game.id))
    return Page([state.summary(game) for game in found], len(ids) > PAGE_SIZE)


def tallies(user_id: int) -> dict[str, dict[str, int]]:
    """For each game, how many were won, drawn and lost."""
    found = {game: dict.fromkeys(_RESULTS[Side.FIRST], 0) for game in GAMES}
    with database.read() as connection:
        for side in Side:
            query = _finished_as(side, user_id).where(_has_opponent(), games.c.result != "*")
            grouped = query.add_columns(games.c.game, games.c.result, sa.func.count())
            names = {result: name for name, result in _RESULTS[side].items()}
            for game, result, count in connection.execute(grouped.group_by("game", "result")):
                if game in found:  # unless its row is damaged
                    found[game][names[result]] += count
    return found


def _finished_as(side: Side, user_id: int) -> Query:
    return sa.select().where(games.c[f"{side}_id"] == user_id, games.c.status == "over")


def _chosen(query: Query, side: Side, filters: Filters, is_own: bool) -> Query:
    # Rooms that nobody joined and games aborted at the start are not worth a line.
    query = query.where((games.c.result != "*") | (games.c.plies > 1))
    if not is_own:
        # Written plainly, this would lead SQLite to walk the lobby's index of all public games.
        query = query.where(games.c.is_public.is_not(False))
    if filters.game:
        query = query.where(games.c.game == filters.game)
    if filters.result:
        query = query.where(_has_opponent(), games.c.result == _RESULTS[side][filters.result])
    if filters.kind:
        against_computer = games.c[f"{side.other}_id"].is_(None)
        casual = ~games.c.is_rated & ~against_computer
        kinds = {"rated": games.c.is_rated, "casual": casual, "computer": against_computer}
        query = query.where(kinds[filters.kind])
    return query


def _has_opponent() -> sa.ColumnElement[bool]:
    """A game on one screen is neither won nor lost, since its owner sat on both sides."""
    return games.c.first_id.is_distinct_from(games.c.second_id)
