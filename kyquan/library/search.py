"""Finding records. Each usual filter has an index, so time does not grow with the library."""

import heapq
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import groupby, islice
from typing import Any, Literal, NamedTuple

import sqlalchemy as sa
from msgspec import field

from game import openings
from game.catalog import GAMES
from game.records.facts import name_key
from game.rules import Side
from kyquan.accounts.users import User
from kyquan.archive import marks, name_index, played, position_index
from kyquan.archive.sql import among
from kyquan.archive.tables import records
from kyquan.db import database
from kyquan.library import dates, sources
from kyquan.library.sources import Asked, Source, Text
from kyquan.web.payloads import PageNumber

PAGE_SIZE = 24
MOST_COUNTED = 1000  # beyond the page, unless a search names a player or nothing
_ORDERS: dict[str, tuple[sa.ColumnElement[Any], ...]] = {
    "added": (records.c.id.desc(),),
    "order": (records.c.collection_id, records.c.place, records.c.id),
    "newest": (records.c.date.desc(), records.c.id.desc()),
    "oldest": (records.c.date, records.c.id),
    "first": (records.c.first_key, records.c.id),
    "second": (records.c.second_key, records.c.id),
    "event": (records.c.event_key, records.c.id),
}
_RESULTS = {"won": ("1-0", "0-1"), "lost": ("0-1", "1-0")}  # for each side

Condition = sa.ColumnElement[bool]
_Like = Callable[[Sequence[int], str], sa.Select[str]]


class Search(Asked, kw_only=True):
    player: Text = ""
    opponent: Text = ""
    event: Text = ""
    since: Text = field(default="", name="from")
    until: Text = field(default="", name="to")
    result: Literal["", "1-0", "0-1", "1/2-1/2", "*", "won", "lost"] = ""
    opening: Text = ""
    sort: Literal["", "added", "order", "newest", "oldest", "first", "second", "event"] = ""
    page: PageNumber = 1

    @property
    def order(self) -> str:
        return self.sort or ("order" if self.collection and not self.fen else "added")

    @property
    def needs_own_side(self) -> bool:
        return bool(self.side) or self.result in _RESULTS

    @property
    def has_details(self) -> bool:
        """Whether it has a filter besides the game and the position."""
        names = (self.player, self.opponent, self.event, self.opening)
        return any((*names, self.side, self.since, self.until, self.result))

    @property
    def has_filters(self) -> bool:
        return self.has_details or bool(self.game or self.fen)


class Found(NamedTuple):
    ids: list[int]
    total: int
    is_capped: bool


def page_of(user: User | None, asked: Search) -> Found:
    source, skipped = sources.source_for(user, asked), (asked.page - 1) * PAGE_SIZE
    most = None if asked.player else skipped + MOST_COUNTED
    with database.read() as connection:
        matches = _matches(connection, user, asked, source, most)
        total, is_capped = source.size, False
        if asked.has_filters:
            # With no order asked for, the database takes the filter's index.
            ids = connection.scalars(matches.limit(most and most + 1)).all()
            total, is_capped = min(len(ids), most or len(ids)), bool(most and len(ids) > most)
            if not is_capped and asked.order == "added":
                return Found(sorted(ids, reverse=True)[skipped:][:PAGE_SIZE], total, is_capped)
            if not is_capped:
                matches = sa.select(records.c.id).where(among(records.c.id, ids))
        page = matches.order_by(*_ORDERS[asked.order]).offset(skipped).limit(PAGE_SIZE)
        return Found(list(connection.scalars(page)), total, is_capped)


def all_of(user: User | None, asked: Search) -> list[int]:
    source = sources.source_for(user, asked)
    with database.read() as connection:
        matches = _matches(connection, user, asked, source, None)
        return list(connection.scalars(matches.order_by(*_ORDERS[asked.order])))


def _matches(
    connection: sa.Connection, user: User | None, asked: Search, source: Source, most: int | None
) -> sa.Select[int]:
    is_narrowed = any((asked.player, asked.opponent, asked.event, asked.opening, asked.fen))
    conditions = [source.has(by_index=not is_narrowed), *_details(asked, source)]
    if asked.fen:
        keys = sources.keys_of(asked.rules, sources.position_for(user, asked), with_mirror=True)
        # With no other filter, the newest of the games that reached it are all that is shown.
        is_all = asked.has_details or asked.order != "added" or most is None
        ids = _reaching(connection, source, keys)
        conditions.append(among(records.c.id, ids if is_all else islice(ids, (most or 0) + 1)))
    elif asked.game:
        conditions.append(records.c.game == asked.rules.name)
    return sa.select(records.c.id).where(*conditions)


def _reaching(connection: sa.Connection, source: Source, keys: list[bytes]) -> Iterator[int]:
    found = (position_index.visits(connection, source.collection_ids, key) for key in keys)
    ids = (visit.record_id for visit in heapq.merge(*found, reverse=True))
    return (record_id for record_id, _ in groupby(ids))


def _details(asked: Search, source: Source) -> Iterator[Condition]:
    is_owned = among(records.c.user_id, source.owner_ids)  # which every index begins with
    if asked.player or asked.opponent:
        # Each side has its own index.
        sides = [_seated(asked, source, side) for side in Side if asked.side in ("", side)]
        ids = (sa.select(records.c.id).where(is_owned, *each).correlate(None) for each in sides)
        yield records.c.id.in_(sa.union_all(*ids))
    elif asked.side or asked.result in _RESULTS:
        sides = [_seated(asked, source, side) for side in Side if asked.side in ("", side)]
        yield sa.or_(*(sa.and_(*each) for each in sides))
    if asked.result in marks.RESULTS:
        yield records.c.result == asked.result
    if asked.event:
        yield is_owned & records.c.event_key.in_(
            _or_in_english(name_index.events_like, source, asked.event)
        )
    if asked.opening:
        yield is_owned & records.c.opening.in_(_openings_like(asked.opening))
    if asked.since or asked.until:
        yield is_owned & dates.between(asked.since, asked.until)


def _seated(asked: Search, source: Source, side: Side) -> list[Condition]:
    """That the player has this side. With no name given, the player is the records' owner."""
    names = {side: asked.player, side.other: asked.opponent}
    conditions: list[Condition] = [
        records.c[f"{each}_key"].in_(_or_in_english(name_index.players_like, source, name))
        for each, name in names.items()
        if name
    ]
    if not conditions:
        conditions.append(records.c.mark.bitwise_and(marks.OWN_SIDE[side]) != 0)
    if asked.result in _RESULTS:
        conditions.append(records.c.result == _RESULTS[asked.result][side is Side.SECOND])
    return conditions


def _or_in_english(like: _Like, source: Source, typed: str) -> sa.CompoundSelect[str]:
    """What the site calls its own games is indexed in English, and shown in any language."""
    words = name_key(typed).split()
    meant = [
        english
        for english, shown in played.own_words().items()
        if words and all(f" {word}" in f" {name_key(shown)}" for word in words)
    ]
    return sa.union_all(*(like(source.owner_ids, each) for each in [typed, *meant]))


def _openings_like(typed: str) -> list[str]:
    """Their English names. A family's whole name finds that family alone."""
    key = name_key(typed)
    named = [
        (english, each) for english, names in opening_names().items() for each in names.values()
    ]
    family = [english for english, name in named if name_key(name.partition(":")[0]) == key]
    return family or [
        english for english, name in named if key and f" {key}" in f" {name_key(name)}"
    ]


@cache
def opening_names() -> dict[str, openings.Name]:
    """By the English name."""
    return {name["en"]: name for game in GAMES for name in openings.book(game).names.values()}
