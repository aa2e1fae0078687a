"""Whose games a search or the explorer looks through. Nothing reaches the indexes another way."""

from typing import Annotated, Any, Literal, NamedTuple

import sqlalchemy as sa
from msgspec import Meta, Struct

from game.catalog import rules_for_fen, variant_called
from game.line import Line
from game.records import positions
from game.rules import Position, Refusal, Rules, ignoring
from kyquan.accounts.users import User
from kyquan.archive import collections, tables
from kyquan.archive.sql import among
from kyquan.archive.tables import SITE, records
from kyquan.db import database
from kyquan.library import own_games, played_games
from kyquan.play import fair_play, slow_study
from kyquan.web.payloads import Id

Text = Annotated[str, Meta(max_length=200)]


class Asked(Struct, kw_only=True):
    source: Literal["mine", "shared", "site", "collection"] = "mine"
    collection: Id | None = None
    game: Text = ""
    fen: Text = ""
    side: Literal["", "first", "second"] = ""

    @property
    def rules(self) -> Rules[Any]:
        return variant_called(self.game).rules if self.game else rules_for_fen(self.fen)

    @property
    def position(self) -> Position:
        found: Position = self.rules.records.set_up(self.fen or self.rules.start_fen)
        return found

    @property
    def is_mine(self) -> bool:
        return self.source == "mine" and not self.collection

    @property
    def needs_own_side(self) -> bool:
        return bool(self.side)


class Source(NamedTuple):
    collection_ids: list[int]
    owner_ids: list[int]
    size: int
    is_all_theirs: bool = False  # it is everything that one owner has

    def has(self, *, by_index: bool) -> sa.ColumnElement[bool]:
        """Whether a record is in it. Adding 0 leaves the choice of index to another condition."""
        if self.is_all_theirs:
            return among(records.c.user_id, self.owner_ids)
        home = records.c.collection_id
        return among(home if by_index else home + 0, self.collection_ids)


def source_for(user: User | None, asked: Asked) -> Source:
    table = tables.collections
    if user and asked.needs_own_side:
        with ignoring("not-stored"):  # a search should work while nothing can be stored
            own_games.catch_up(user)
    if asked.collection:
        found = collections.to_read(user, asked.collection)
        return Source([found.id], [found.user_id], found.size)
    if asked.source == "collection":
        raise Refusal("bad-request", cause="collection")
    owner = None
    if asked.source == "shared":
        which = collections.shared_with(user)
    elif asked.source == "site" or user:
        owner = user.id if user and asked.source == "mine" else SITE
        played_games.catch_up(None if owner == SITE else user)
        which = table.c.user_id == owner
    else:
        which = sa.false()
    with database.read() as connection:
        rows = connection.execute(sa.select(*table.c["id", "user_id", "size"]).where(which)).all()
    ids, owners = [row.id for row in rows], list({row.user_id for row in rows})
    return Source(ids, owners, sum(row.size for row in rows), is_all_theirs=owner is not None)


def position_for(user: User | None, asked: Asked) -> Position:
    """What others played from a position is help, so the engine's rules of fair play hold."""
    rules, position = asked.rules, asked.position
    fair_play.refuse_player(user)
    fair_play.refuse_position(rules, position.fen)
    slow_study.refuse_near(user, Line.starting_at(position), rules.name)
    return position


def keys_of(rules: Rules[Any], position: Position, *, with_mirror: bool) -> list[bytes]:
    """The position's, and then its mirror image's if that is wanted and differs."""
    images = [positions.mirrored(rules, position)] if with_mirror and rules.mirror else []
    return list(dict.fromkeys(positions.key_of(rules.name, each) for each in [position, *images]))
