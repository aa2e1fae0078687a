"""The Socket.IO server, and the promise that every message is acknowledged."""

import json
import logging
import time
from collections.abc import Callable, Mapping
from types import SimpleNamespace

from flask import Flask, request
from flask_socketio import SocketIO
from msgspec import structs
from socketio import RedisManager

from game.rules import Refusal
from kyquan.feature import SocketEvent
from kyquan.realtime import redis_client, transport
from kyquan.services import services
from kyquan.web.refusals import explain
from kyquan.web.wire import encoded

log = logging.getLogger(__name__)

EVENTS_AT_ONCE, EVENTS_A_SECOND = 1000, 50
PING_SECONDS = 20  # a ping costs about a tenth of a move, and every socket gets one


def server(app: Flask, events: Mapping[str, SocketEvent], redis_url: str | None) -> SocketIO:
    sockets = SocketIO(
        app,
        async_mode="gevent",
        async_handlers=False,  # one client's messages are handled in the order sent
        max_http_buffer_size=transport.MAX_MESSAGE_BYTES,
        ping_interval=PING_SECONDS,
        ping_timeout=10,
        json=SimpleNamespace(dumps=lambda value, **_style: encoded(value), loads=json.loads),
        client_manager=redis_url
        and RedisManager(redis_url, "kyquan", redis_options=redis_client.OPTIONS),
    )
    transport.guard(sockets.server.eio)
    for name, event in {**events, "*": SocketEvent(_refuse_unknown_event)}.items():
        sockets.on_event(name, _acknowledging(name, event))
    return sockets


def socket_id() -> str:
    """The socket whose message is being handled."""
    return str(request.sid)  # type: ignore[attr-defined]


def _acknowledging(name: str, event: SocketEvent) -> Callable[..., dict[str, object]]:
    def acknowledge(payload: object = None, *_ignored: object) -> dict[str, object]:
        try:
            _spend(event.cost)
            reply = event.handle(payload)
        except Refusal as refusal:
            return {"ok": False, **explain(refusal)}
        except Exception:
            log.exception("The %s event failed", name)
            return {"ok": False, **explain(Refusal("server-error"))}
        return {"ok": True, **(structs.asdict(reply) if reply else {})}

    return acknowledge


def _spend(events: int) -> None:
    """A leaky bucket, kept with the connection as the moment at which it will be empty."""
    now, connection = time.monotonic(), request.environ
    empty_at = max(connection.get("kyquan.empty_at", now), now) + events / EVENTS_A_SECOND
    if empty_at - now > EVENTS_AT_ONCE / EVENTS_A_SECOND and services().settings.has_rate_limits:
        raise Refusal("too-often")
    connection["kyquan.empty_at"] = empty_at


def _refuse_unknown_event(_payload: object) -> None:
    raise Refusal("unknown-event")
