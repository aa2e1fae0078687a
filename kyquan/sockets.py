"""The Socket.IO server, and the promise that every message is acknowledged."""

import json
import logging
import time
from collections.abc import Callable
from typing import Any

import msgspec
from engineio.async_drivers.gevent import WebSocketWSGI
from flask import Flask, request
from flask_socketio import SocketIO
from socketio.packet import Packet

from game.rules import Refusal
from kyquan import delivery
from kyquan.refusals import explain
from kyquan.settings import current_settings

log = logging.getLogger(__name__)

Reply = dict[str, Any]
MAX_MESSAGE_BYTES = 64 * 1024
EVENTS_AT_ONCE, EVENTS_A_SECOND = 1000, 50

socketio = SocketIO()


class _ForgivingJson:
    """Reads an unreadable message as an unknown event, so that it too is acknowledged."""

    @staticmethod
    def dumps(value: object, **_options: object) -> str:
        try:
            return msgspec.json.encode(value).decode()
        except UnicodeError:  # a refusal may quote half a surrogate pair
            return json.dumps(value)

    @staticmethod
    def loads(text: str) -> object:
        try:
            return json.loads(text)
        except (ValueError, RecursionError):
            return ["unreadable"]


class _Packet(Packet):  # type: ignore[misc]
    json = _ForgivingJson
    uses_binary_events = False  # looking for bytes in a state costs as much as judging the move


class _BoundedWebSocket(WebSocketWSGI):  # type: ignore[misc]
    """Engine.IO checks a message's size only once all of it is in memory."""

    def __init__(self, handler: object, server: object) -> None:
        super().__init__(handler, server)
        self.server_args["max_message_size"] = MAX_MESSAGE_BYTES


def init_app(app: Flask) -> None:
    socketio.init_app(
        app,
        async_mode="gevent",
        async_handlers=False,  # one client's messages are handled in the order sent
        max_http_buffer_size=MAX_MESSAGE_BYTES,
        ping_interval=10,
        ping_timeout=15,
        serializer=_Packet,
        client_manager=delivery.manager(app.config["SETTINGS"].redis_url),
    )
    # There is no public way in, so the version is bounded and a test covers this.
    transport = socketio.server.eio
    transport._async = transport._async | {"websocket": _BoundedWebSocket}


def socket_id() -> str:
    """The socket whose message is being handled."""
    return str(request.sid)  # type: ignore[attr-defined]


def emit_here(event: str, content: object, to: str) -> None:
    """Send to this server's sockets only: news that every server finds out for itself."""
    socketio.emit(event, content, to=to, ignore_queue=True)


def on(event: str, cost: int = 1) -> Callable[[Callable[[object], Reply]], None]:
    """Register a handler. It gets the payload unchecked, and may raise a Refusal.

    Each message counts as `cost` events towards its socket's rate.
    """

    def register(handler: Callable[[object], Reply]) -> None:
        def acknowledge(payload: object = None, *_ignored: object) -> Reply:
            try:
                _spend(cost)
                return {"ok": True} | handler(payload)
            except Refusal as refusal:
                return {"ok": False} | explain(refusal)
            except Exception:
                log.exception("The %s event failed", event)
                return {"ok": False} | explain(Refusal("server-error"))

        socketio.on(event)(acknowledge)

    return register


def _spend(events: int) -> None:
    """A leaky bucket, kept with the connection as the moment at which it will be empty."""
    now = time.monotonic()
    empty_at = max(request.environ.get("kyquan.empty_at", now), now) + events / EVENTS_A_SECOND
    if empty_at - now > EVENTS_AT_ONCE / EVENTS_A_SECOND and current_settings().has_rate_limits:
        raise Refusal("too-often")
    request.environ["kyquan.empty_at"] = empty_at


@on("*")
def _refuse_unknown_event(_payload: object) -> Reply:
    raise Refusal("unknown-event")
