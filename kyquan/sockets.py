"""The Socket.IO server, and the promise that every message is acknowledged."""

import json
import logging
import time
from collections.abc import Callable
from typing import Any

import msgspec
from flask import Flask, request
from flask_socketio import SocketIO
from socketio.packet import BINARY_EVENT, EVENT, Packet

from game.rules import Refusal
from kyquan import delivery
from kyquan.refusals import explain
from kyquan.settings import current_settings
from kyquan.transport import MAX_MESSAGE_BYTES, WebSocket

log = logging.getLogger(__name__)

Reply = dict[str, Any]
EVENTS_AT_ONCE, EVENTS_A_SECOND = 1000, 50
PING_SECONDS = 20  # a ping costs about a tenth of a move, and every socket gets one

socketio = SocketIO()


class _ForgivingJson:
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
            return None


class _Packet(Packet):  # type: ignore[misc]
    json = _ForgivingJson
    uses_binary_events = False  # looking for bytes in a state costs as much as judging the move

    def decode(self, encoded_packet: str) -> object:
        """Reads an unreadable message as an unknown event, so that it too is acknowledged."""
        attachments, content = super().decode(encoded_packet), self.data  # type: ignore[has-type]
        name = content[0] if isinstance(content, list) and content else None
        is_event = self.packet_type in (EVENT, BINARY_EVENT)
        if is_event and (not isinstance(name, str) or name in ("connect", "disconnect")):
            self.data = ["unreadable"]
        return attachments


def init_app(app: Flask) -> None:
    socketio.init_app(
        app,
        async_mode="gevent",
        async_handlers=False,  # one client's messages are handled in the order sent
        max_http_buffer_size=MAX_MESSAGE_BYTES,
        ping_interval=PING_SECONDS,
        ping_timeout=10,
        serializer=_Packet,
        client_manager=delivery.manager(app.config["SETTINGS"].redis_url),
    )
    # There is no public way in, so the version is bounded and a test covers this.
    engine_io = socketio.server.eio
    engine_io._async = engine_io._async | {"websocket": WebSocket}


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
    now, connection = time.monotonic(), request.environ
    empty_at = max(connection.get("kyquan.empty_at", now), now) + events / EVENTS_A_SECOND
    if empty_at - now > EVENTS_AT_ONCE / EVENTS_A_SECOND and current_settings().has_rate_limits:
        raise Refusal("too-often")
    connection["kyquan.empty_at"] = empty_at


@on("*")
def _refuse_unknown_event(_payload: object) -> Reply:
    raise Refusal("unknown-event")
