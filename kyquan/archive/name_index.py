"""Finds the players and events in a person's records by the beginnings of their words."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any

import sqlalchemy as sa

from game.records.facts import is_chinese, name_key
from kyquan.archive.sql import among, upsert
from kyquan.archive.tables import name_words, records

_EVENT = ""  # the word that events are listed under


def _names(rows: Iterable[Mapping[Any, Any]]) -> tuple[set[str], set[str]]:
    """Of the players, and of the events."""
    players, events = set[str](), set[str]()
    for row in rows:
        players.update((row["first_key"], row["second_key"]))
        events.add(row["event_key"])
    return players - {""}, events - {""}


def _words(user_id: int, players: Iterable[str], events: Iterable[str]) -> list[dict[str, Any]]:
    pairs = {(word, name) for name in players for word in name.split()}
    pairs.update((_EVENT, name) for name in events)
    return [{"user_id": user_id, "word": word, "name": name} for word, name in sorted(pairs)]


def add(connection: sa.Connection, user_id: int, rows: Iterable[Mapping[Any, Any]]) -> None:
    if words := _words(user_id, *_names(rows)):
        connection.execute(upsert(connection, name_words).on_conflict_do_nothing(), words)


def remove(connection: sa.Connection, user_id: int, rows: Iterable[Mapping[Any, Any]]) -> None:
    """Forget the names of records that have gone, unless another record has them."""

    def unused(names: set[str], *columns: str) -> set[str]:
        for column in records.c[columns]:
            for name in list(names):
                used = sa.select(records.c.id).where(records.c.user_id == user_id, column == name)
                names -= {name} if connection.scalar(used.limit(1)) else set()
        return names

    players, events = _names(rows)
    gone = _words(user_id, unused(players, "first_key", "second_key"), unused(events, "event_key"))
    if gone:
        is_same = (each == sa.bindparam(each.name) for each in name_words.c)
        connection.execute(name_words.delete().where(*is_same), gone)


def hand_over(connection: sa.Connection, from_user: int, to_user: int) -> None:
    theirs = sa.select(sa.literal(to_user), name_words.c.word, name_words.c.name)
    copy = upsert(connection, name_words).from_select(
        name_words.c.keys(), theirs.where(name_words.c.user_id == from_user)
    )
    connection.execute(copy.on_conflict_do_nothing())
    connection.execute(name_words.delete().filter_by(user_id=from_user))


def players_like(user_ids: Sequence[int], typed: str) -> sa.Select[str]:
    # The last word that is no initial: in a Vietnamese name the first is shared by millions.
    words = name_key(typed).split() or [" "]
    word = max(reversed(words), key=lambda each: len(each) > 1 or is_chinese(each))
    begins_so = (name_words.c.word >= word, name_words.c.word < word + "\U0010ffff")
    return _like(user_ids, typed).where(*begins_so)


def events_like(user_ids: Sequence[int], typed: str) -> sa.Select[str]:
    return _like(user_ids, typed).where(name_words.c.word == _EVENT)


def _like(user_ids: Sequence[int], typed: str) -> sa.Select[str]:
    """Words may come in any order, but Chinese characters stay side by side."""
    parts = [
        part
        for is_run, words in groupby(name_key(typed).split(), is_chinese)
        for part in ([" ".join(words)] if is_run else words)
    ]
    has_parts = [(" " + name_words.c.name).contains(f" {part}") for part in parts]
    query = sa.select(name_words.c.name).where(among(name_words.c.user_id, user_ids))
    return query.where(*has_parts or [sa.false()])
