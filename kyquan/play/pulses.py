"""Tells each room who is there, and the version, by which a client sees that it missed a state."""

import logging
import secrets
from collections.abc import Collection, Iterator

import msgspec
import sqlalchemy as sa
from flask import current_app

from kyquan import database, loops, redis_client, sockets
from kyquan.payloads import Json
from kyquan.play import timekeeper
from kyquan.play.presence import Snapshot, presence
from kyquan.play.tables import games
from kyquan.settings import current_settings

log = logging.getLogger(__name__)

_SERVERS, _THIS_SERVER = "kyquan:servers", f"kyquan:sockets:{secrets.token_hex(8)}"
_SERVER_LOST_AFTER_SECONDS = 5
_ROWS = sa.select(*games.c["id", "version", "first_id", "second_id", "active_at"]).where(
    games.c.id.in_(sa.bindparam("ids", expanding=True))
)


def pulse_all() -> None:
    """One round, spread over its time: a thousand pulses at once would hold up the moves."""
    presence().forget_old_absences(timekeeper.now_for_reading())
    earlier, latest = current_app.extensions.get("pulses", {}), {}
    for batch in loops.spread(presence().games(), at_a_time=20, seconds=5):
        for news in _pulses(batch, timekeeper.now_for_reading()):
            latest[news["id"]] = news
            if not _is_needless(news, earlier.get(news["id"])):
                sockets.emit_here("pulse", news, to=news["id"])
    current_app.extensions["pulses"] = latest


def _is_needless(news: Json, earlier: Json | None) -> bool:
    """While only moves happen, each state does a pulse's work. Redis could be losing them."""
    if earlier is None or current_settings().redis_url:
        return False
    return news != earlier and news == earlier | {"version": news["version"]}


def pulse(
    game_ids: Collection[str], now: int, *, to: str | None = None, only_played_by: int | None = None
) -> None:
    for news in _pulses(game_ids, now, only_played_by):
        sockets.emit_here("pulse", news, to=to or news["id"])


def _pulses(
    game_ids: Collection[str], now: int, only_played_by: int | None = None
) -> Iterator[Json]:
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
        yield {"id": row.id, "version": row.version, "away_ms": away, "spectators": len(onlookers)}


def share_presence() -> None:
    """Swap lists of sockets with the other servers. A server's list lapses soon after it stops."""
    redis, now = redis_client.client(), timekeeper.now_for_reading()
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
    except redis_client.failure() as error:
        if not current_app.extensions.get("redis_is_away"):
            log.warning("Redis is away, so no absence counts: %s", error)
        current_app.extensions["redis_is_away"] = True
        presence().restart(now)
    else:
        if current_app.extensions.pop("redis_is_away", False):
            log.warning("Redis is back")
        pulse(presence().mirror(others, now), now)
