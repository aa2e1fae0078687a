"""The Socket.IO server, and the promise that every message is acknowledged."""

import json
import logging
from collections.abc import Callable
from typing import Any

from engineio.async_drivers.gevent import WebSocketWSGI
from flask import Flask, request
from flask_socketio import SocketIO
from socketio.packet import Packet

from game.rules import Refusal
from kyquan.refusals import explain

log = logging.getLogger(__name__)

Reply = dict[str, Any]
MAX_MESSAGE_BYTES = 64 * 1024

socketio = SocketIO()


class _ForgivingJson:
    """Reads an unreadable message as an unknown event, so that it too is acknowledged."""

    dumps = staticmethod(json.dumps)

    @staticmethod
    def loads(text: str) -> object:
        try:
            return json.loads(text)
        except (ValueError, RecursionError):
            return ["unreadable"]


class _Packet(Packet):  # type: ignore[misc]
    json = _ForgivingJson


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
    )
    # There is no public way in, so the version is bounded and a test covers this.
    transport = socketio.server.eio
    transport._async = transport._async | {"websocket": _BoundedWebSocket}


def socket_id() -> str:
    """The socket whose message is being handled."""
    return str(request.sid)  # type: ignore[attr-defined]


def on(event: str) -> Callable[[Callable[[object], Reply]], None]:
    """Register a handler. It gets the payload unchecked, and may raise a Refusal."""

    def register(handler: Callable[[object], Reply]) -> None:
        def acknowledge(payload: object = None, *_ignored: object) -> Reply:
            try:
                return {"ok": True} | handler(payload)
            except Refusal as refusal:
                return {"ok": False} | explain(refusal)
            except Exception:
                log.exception("The %s event failed", event)
                return {"ok": False} | explain(Refusal("server-error"))

        socketio.on(event)(acknowledge)

    return register


@on("*")
def _refuse_unknown_event(_payload: object) -> Reply:
    raise Refusal("unknown-event")
