"""The floor for the load benchmark: Flask-SocketIO passing moves on, with no rules or storage."""

from gevent import monkey

monkey.patch_all()

import argparse
import socket
from typing import Any

from flask import Flask
from flask_socketio import SocketIO, join_room

from kyquan.cli import launcher
from kyquan.realtime.sockets import PING_SECONDS

app = Flask(__name__)
socketio = SocketIO(app, async_mode="gevent", async_handlers=False, ping_interval=PING_SECONDS)


def state(game_id: str, step: int) -> dict[str, Any]:
    return {"id": game_id, "step": step, "legal": ["e2e4"], "outcome": None}


def watch(message: dict[str, Any]) -> dict[str, Any]:
    join_room(message["id"])
    return {"ok": True, "state": state(message["id"], 0)}


def act(message: dict[str, Any]) -> dict[str, Any]:
    following = state(message["id"], message["step"] + 1)
    socketio.emit("state", following, to=message["id"])
    return {"ok": True, "state": following}


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--port", type=int)
    port = parser.parse_known_args()[0].port
    app.add_url_rule("/healthz", view_func=lambda: "")
    socketio.on_event("watch", watch)
    socketio.on_event("act", act)
    launcher.tame_collector()
    listener = socket.create_server(("127.0.0.1", port), backlog=1024)
    launcher.web_server(listener, app).serve_forever()
