"""Records as a list shows them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import sqlalchemy as sa

from game.catalog import GAMES
from game.records.packing import unpack
from game.records.record import Record
from game.rules import Refusal
from kyquan.accounts.users import User
from kyquan.archive import played, store, views
from kyquan.library.search import opening_names
from kyquan.library.views import ListedRecord
from kyquan.play import store as games
from kyquan.play.tables import games as game_table
from kyquan.web.i18n import language


def described(user: User | None, ids: Sequence[int]) -> list[tuple[ListedRecord, Record]]:
    """Those that the person may read, in this order."""
    rows = [row for rows in store.rows_of(user, ids) for row in rows]
    game_ids = [row.game_id for row in rows if row.game_id]
    query = games.ALL_GAMES.where(game_table.c.id.in_(game_ids))
    here = {game.id: game for game in (games.load_all(query) if game_ids else ())}
    found = []
    for row in rows:
        record = _unpacked(row)
        if game := here.get(row.game_id):  # with today's names, in the reader's language
            record.tags |= played.tags_of(game, "")
        found.append((_listed(user, row, record), record))
    return found


def _unpacked(row: sa.Row[Any]) -> Record:
    """A damaged record is listed too, so that it can be deleted."""
    with suppress(Refusal):
        return unpack(row.packed)
    rules = next(iter(GAMES.values()))
    return Record(rules.name, rules.start_fen, [])


def _listed(user: User | None, row: sa.Row[Any], record: Record) -> ListedRecord:
    about = views.heading(record)
    return ListedRecord(
        id=row.id,
        path=f"/analysis?id={row.game_id}" if row.game_id else f"/r/{row.id}",
        game_id=row.game_id,
        collection=None if row.game_id else row.collection_id,
        is_own=bool(user and user.id == row.user_id),
        title=row.title,
        opening=opening_names().get(row.opening, {}).get(language()),
        **{name: about[name] for name in ("game", "first", "second", "event", "date", "result")},
    )


def exported(user: User | None, ids: Sequence[int], site: str) -> Iterator[Record]:
    for rows in store.rows_of(user, ids):
        for row in rows:
            if row.game_id:
                yield played.record_of(games.load(row.game_id), user.id if user else None, site)
            else:
                yield unpack(row.packed)
