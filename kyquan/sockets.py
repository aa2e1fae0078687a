"""The Socket.IO server, and the promise that every message is acknowledged."""

import logging
from collections.abc import Callable
from typing import Any

from flask import Flask, request
from flask_socketio import SocketIO

from game.rules import Refusal
from kyquan.refusals import explain

log = logging.getLogger(__name__)

Reply = dict[str, Any]
MAX_MESSAGE_BYTES = 64 * 1024

socketio = SocketIO()


def init_app(app: Flask) -> None:
    socketio.init_app(
        app,
        async_mode="gevent",
        async_handlers=False,  # one client's messages are handled in the order sent
        max_http_buffer_size=MAX_MESSAGE_BYTES,
        ping_interval=10,
        ping_timeout=15,
    )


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
