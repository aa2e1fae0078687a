"""Keeps finished games in the library: in each player's, and in the site's if they are public.

An ending only puts its game in a queue, so that the last move is answered as fast as any other.
"""

import logging
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import sqlalchemy as sa

from game.records.record import Ply
from game.rules import Refusal, Side
from kyquan.accounts.signals import GuestLoggedIn, PersonDeleted
from kyquan.accounts.tables import users
from kyquan.accounts.users import User
from kyquan.archive import marks, played, shelving
from kyquan.archive.shelving import Prepared
from kyquan.archive.tables import SITE, collections, records
from kyquan.db import database
from kyquan.library.speaking import speaking
from kyquan.library.tables import games_to_index as queue
from kyquan.play import store, timekeeper
from kyquan.play.signals import GameFinished
from kyquan.play.store import StoredGame
from kyquan.play.tables import games
from kyquan.work import loops, pool

log = logging.getLogger(__name__)

_BATCH, _LEASE_MS = 10, 60_000
_IN_A_ROUND = 100  # which a helper indexes in about the time between two rounds
_MOST_WAIT_SECONDS = 2


def note_ending(finished: GameFinished) -> None:
    if finished.game.match.line.moves:
        finished.connection.execute(queue.insert(), {"game_id": finished.game.id})


def _index_again(connection: sa.Connection, user_id: int) -> None:
    theirs = sa.select(games.c.id).where(store.finished_of(user_id), games.c.plies > 0)
    ended = theirs.order_by(games.c.created_at)
    connection.execute(queue.insert().from_select(["game_id"], ended))


def hand_over(login: GuestLoggedIn) -> None:
    theirs = sa.select(records.c.game_id).filter_by(user_id=login.guest.id).order_by(records.c.id)
    with database.write(login.guest.lock) as connection:
        again = queue.insert().from_select(["game_id"], theirs.where(records.c.game_id != ""))
        connection.execute(again)


def forget_name(deleted: PersonDeleted) -> None:
    _index_again(deleted.connection, deleted.user.id)


def follow_new_names() -> None:
    renamed = sa.select(collections.c.id, collections.c.user_id, users.c.name).where(
        collections.c.is_played, collections.c.user_id == users.c.id
    )
    with database.read() as connection:
        rows = connection.execute(renamed.where(collections.c.name != users.c.name).limit(10)).all()
    for collection_id, user_id, name in rows:
        with database.write() as connection:
            connection.execute(collections.update().filter_by(id=collection_id), {"name": name})
            _index_again(connection, user_id)


def dispatch() -> None:
    """One round at a time, on any server."""
    now = timekeeper.wall_time()
    first = sa.select(queue).order_by(queue.c.id).limit(_IN_A_ROUND)
    with database.read() as connection:
        rows = connection.execute(first).all()
    if not rows or now < rows[0].due_at <= now + _LEASE_MS:
        return
    with database.write() as connection:
        connection.execute(
            queue.update().where(queue.c.id <= rows[-1].id), {"due_at": now + _LEASE_MS}
        )
    loops.spawn(pool.run, _index_all, [(row.id, row.game_id) for row in rows])


def catch_up(user: User | None) -> None:
    """Before a search, so that it finds the game that has just ended. None is for the site's."""
    latest = sa.select(queue).order_by(queue.c.id.desc()).limit(_IN_A_ROUND).subquery()
    query = sa.select(latest.c.id, latest.c.game_id).order_by(latest.c.id)
    if user:
        query = query.join(games, games.c.id == latest.c.game_id).where(store.played_by(user.id))
    with database.read() as connection:
        waiting = [(row.id, row.game_id) for row in connection.execute(query)]
    with suppress(Refusal):  # a search should work while nothing can be stored
        _index_all(waiting, time.monotonic() + _MOST_WAIT_SECONDS)


def _index_all(waiting: Sequence[tuple[int, str]], deadline: float = float("inf")) -> None:
    for start in range(0, len(waiting), _BATCH):
        if time.monotonic() < deadline:
            _index(dict(waiting[start : start + _BATCH]))
            database.give_way()


def _index(waiting: dict[int, str]) -> None:
    found = store.load_all(store.ALL_GAMES.where(games.c.id.in_(waiting.values())))
    entries: list[tuple[int, str, Prepared]] = []
    for game in sorted(found, key=_ended_at):
        try:
            entries += _entries(game)
        except (LookupError, ValueError):  # or it would hold up the queue for ever
            log.exception("Game %s cannot be indexed", game.id)
    stored = records.c.game_id.in_(waiting.values())
    with database.read() as connection:
        owners = {*connection.scalars(sa.select(records.c.user_id).where(stored))}
    owners.update(user_id for user_id, _, _ in entries)
    replayed = {entry.row["packed"]: entry.steps for _, _, entry in entries}
    with database.write(*(f"user {each}" for each in owners)) as connection:
        if not connection.execute(queue.delete().where(queue.c.id.in_(waiting))).rowcount:
            return
        before: dict[tuple[int, str], dict[str, Any]] = {
            (row["user_id"], row["game_id"]): {"id": row["id"], "place": row["place"]}
            for row, _ in shelving.unshelve(connection, stored, replayed)
        }
        by_owner = defaultdict[tuple[int, str], list[Prepared]](list)
        for user_id, name, entry in entries:
            kept = before.get((user_id, entry.row["game_id"]), {})
            by_owner[user_id, name].append(entry.having(**kept))
        for (user_id, name), theirs in by_owner.items():
            shelving.shelve(connection, user_id, _collection(connection, user_id, name), theirs)


def _ended_at(game: StoredGame) -> int:
    return game.match.active_at


def _entries(game: StoredGame) -> Iterator[tuple[int, str, Prepared]]:
    """With the id and the name of each one's owner."""
    with speaking("en"):
        record = played.record_of(game, None, "")
    bare = replace(record, plies=[Ply(ply.move) for ply in record.plies])
    entry = shelving.prepare(bare, marks.RESULTS.index(record.result)).having(game_id=game.id)
    for player in {each.id: each for each in game.players if each and not each.is_deleted}.values():
        sides = sum(marks.OWN_SIDE[side] for side in Side if game.match.user_id(side) == player.id)
        yield player.id, player.name, entry.having(mark=entry.row["mark"] + sides)
    if game.is_public:
        yield SITE, "", entry


def _collection(connection: sa.Connection, user_id: int, name: str) -> int:
    home = {"user_id": user_id, "is_played": True}
    if found := connection.scalar(sa.select(collections.c.id).filter_by(**home)):
        return int(found)
    insert = collections.insert().returning(collections.c.id)
    return int(connection.execute(insert, home | {"name": name}).scalar_one())
