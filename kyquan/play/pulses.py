"""Tells each room who is there, and the version, by which a client sees that it missed a state."""

import logging
import secrets
from collections.abc import Collection

import gevent
import msgspec
import sqlalchemy as sa

from kyquan import database, shared_memory, sockets
from kyquan.play import timekeeper
from kyquan.play.presence import Snapshot, presence
from kyquan.play.tables import games

log = logging.getLogger(__name__)

_ROUND_SECONDS = 5
_BATCH = 10
_SERVERS, _THIS_SERVER = "kyquan:servers", f"kyquan:sockets:{secrets.token_hex(8)}"
_SERVER_LOST_AFTER_SECONDS = 5
_ROWS = sa.select(*games.c["id", "version", "first_id", "second_id", "active_at"]).where(
    games.c.id.in_(sa.bindparam("ids", expanding=True))
)


def pulse_all() -> None:
    """One round, spread over its time: a thousand pulses at once would hold up the moves."""
    presence().forget_old_absences(timekeeper.now())
    game_ids = presence().games()
    starts = range(0, max(len(game_ids), 1), _BATCH)
    for start in starts:
        gevent.sleep(_ROUND_SECONDS / len(starts))
        pulse(game_ids[start : start + _BATCH], timekeeper.now())


def pulse(
    game_ids: Collection[str], now: int, *, to: str | None = None, only_played_by: int | None = None
) -> None:
    with database.read() as connection:
        rows = connection.execute(_ROWS, {"ids": list(game_ids)}).all()
    for row in rows:
        players = {"first": row.first_id, "second": row.second_id}
        if only_played_by and only_played_by not in players.values():
            continue
        present = presence().sockets(row.id)
        onlookers = {
            user_id or socket
            for socket, user_id in present.items()
            if user_id is None or user_id not in players.values()
        }
        away = {
            side: presence().away_for(row.id, user_id, row.active_at, now)
            if user_id and user_id not in present.values()
            else None
            for side, user_id in players.items()
        }
        news = {"id": row.id, "version": row.version, "away_ms": away, "spectators": len(onlookers)}
        sockets.emit_here("pulse", news, to=to or row.id)


def share_presence() -> None:
    """Swap lists of sockets with the other servers. A server's list lapses soon after it stops."""
    redis, now = shared_memory.client(), timekeeper.now()
    others: Snapshot = {}
    try:
        own = msgspec.msgpack.encode(presence().own_sockets())
        redis.set(_THIS_SERVER, own, ex=_SERVER_LOST_AFTER_SECONDS)
        redis.sadd(_SERVERS, _THIS_SERVER)
        for server in redis.smembers(_SERVERS) - {_THIS_SERVER.encode()}:
            if (listed := redis.get(server)) is None:
                redis.srem(_SERVERS, server)
            else:
                others |= msgspec.msgpack.decode(listed, type=Snapshot)
    except shared_memory.failure() as error:
        log.warning("Redis is away, so no absence counts: %s", error)
        presence().restart(now)
    else:
        pulse(presence().mirror(others, now), now)
