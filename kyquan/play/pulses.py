"""Tells each room who is there, and the version, by which a client sees that it missed a state."""

import logging
from collections.abc import Collection, Iterator

import msgspec
import sqlalchemy as sa

from game.match.pair import Pair
from kyquan.db import database
from kyquan.play import timekeeper
from kyquan.play.presence import Snapshot
from kyquan.play.tables import games
from kyquan.play.views import Pulse
from kyquan.realtime import channels, redis_client, swapping
from kyquan.services import services
from kyquan.work import loops

log = logging.getLogger(__name__)

_ROWS = sa.select(*games.c["id", "version", "first_id", "second_id", "active_at"]).where(
    games.c.id.in_(sa.bindparam("ids", expanding=True))
)


def pulse_all() -> None:
    """One round, spread over its time: a thousand pulses at once would hold up the moves."""
    services().presence.forget_old_absences(timekeeper.now_for_reading())
    earlier, latest = services().last_pulses, {}
    for batch in loops.spread(services().presence.games(), at_a_time=20, seconds=5):
        for news in _pulses(batch, timekeeper.now_for_reading()):
            latest[news.id] = news
            if not _is_needless(news, earlier.get(news.id)):
                channels.tell_here(news.id, "pulse", news)
    services().last_pulses = latest


def _is_needless(news: Pulse, earlier: Pulse | None) -> bool:
    """While only moves happen, each state does a pulse's work. Redis could be losing them."""
    if earlier is None or services().settings.redis_url:
        return False
    return news != earlier and news == msgspec.structs.replace(earlier, version=news.version)


def pulse(
    game_ids: Collection[str], now: int, *, to: str | None = None, only_played_by: int | None = None
) -> None:
    for news in _pulses(game_ids, now, only_played_by):
        channels.tell_here(to or news.id, "pulse", news)


def _pulses(
    game_ids: Collection[str], now: int, only_played_by: int | None = None
) -> Iterator[Pulse]:
    with database.read() as connection:
        rows = connection.execute(_ROWS, {"ids": list(game_ids)}).all()
    for row in rows:
        players = {"first": row.first_id, "second": row.second_id}
        if only_played_by and only_played_by not in players.values():
            continue
        present = services().presence.sockets(row.id)
        onlookers = {
            user_id or socket
            for socket, user_id in present.items()
            if user_id is None or user_id not in players.values()
        }
        away = {
            side: services().presence.away_for(row.id, user_id, row.active_at, now)
            if user_id and user_id not in present.values()
            else None
            for side, user_id in players.items()
        }
        yield Pulse(row.id, row.version, Pair(**away), len(onlookers))


def share_presence() -> None:
    """Swap lists of sockets with the other servers. A server's list lapses soon after it stops."""
    if services().redis is None:
        return
    now = timekeeper.now_for_reading()
    others: Snapshot = {}
    try:
        own = msgspec.msgpack.encode(services().presence.own_sockets())
        for listed in swapping.swap("sockets", own):
            others |= msgspec.msgpack.decode(listed, type=Snapshot)
    except redis_client.failure() as error:
        if not services().is_redis_away:
            log.warning("Redis is away, so no absence counts: %s", error)
        services().is_redis_away = True
        services().presence.restart(now)
    else:
        if services().is_redis_away:
            log.warning("Redis is back")
        services().is_redis_away = False
        pulse(services().presence.mirror(others, now), now)
