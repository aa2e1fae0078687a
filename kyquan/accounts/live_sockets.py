"""Ends a socket once the sign-in that it connected with is gone."""

import flask_login
import sqlalchemy as sa
from flask import current_app

from kyquan import database
from kyquan.accounts.tables import sessions
from kyquan.sockets import socket_id, socketio


def _tokens() -> dict[str, str]:
    """The token of each signed-in socket."""
    tokens: dict[str, str] = current_app.extensions.setdefault("socket_tokens", {})
    return tokens


@socketio.on("connect")  # type: ignore[untyped-decorator]
def _remember(*_details: object) -> None:
    if token := flask_login.current_user.get_id():
        _tokens()[socket_id()] = token


def end_revoked() -> None:
    """Also run as a loop, since an operator's command revokes tokens from another process."""
    tokens = _tokens()
    for socket in [each for each in tokens if not socketio.server.manager.is_connected(each, "/")]:
        del tokens[socket]
    checked = dict(tokens)
    query = sa.select(sessions.c.token).where(sessions.c.token.in_(set(checked.values())))
    with database.read() as connection:
        valid = set(connection.scalars(query))
    for socket, token in checked.items():
        if token not in valid:
            socketio.server.disconnect(socket, namespace="/")
