"""A record is marked as its owner's game when it is stored. A new name can add to those."""

import sqlalchemy as sa

from game.records.facts import name_key
from kyquan.accounts.users import User
from kyquan.archive import marks, shelving, store
from kyquan.archive.tables import records
from kyquan.db import database


def catch_up(user: User) -> None:
    """Mark the records that bear the person's present name. Those of an old one stay marked."""
    if not (key := name_key(user.name)):
        return
    for side, bit in marks.OWN_SIDE.items():
        theirs = sa.select(records.c.id).filter_by(user_id=user.id, game_id=None)
        query = theirs.where(records.c[f"{side}_key"] == key, records.c.mark.bitwise_and(bit) == 0)
        with database.read() as connection:
            ids = connection.scalars(query).all()
        for start in range(0, len(ids), store.BATCH):
            _mark(user, shelving.owned(user.id, ids[start : start + store.BATCH]), bit)
            database.give_way()


def _mark(user: User, which: sa.ColumnElement[bool], bit: int) -> None:
    with database.read() as connection:
        replayed = shelving.replay(connection, which)
    with database.write(user.lock) as connection:
        for each in shelving.unshelve(connection, which, replayed):
            marked = each.having(mark=each.row["mark"] | bit)
            shelving.shelve(connection, user.id, each.row["collection_id"], [marked])
