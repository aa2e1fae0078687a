"""This server's sockets: whose each is, how many there may be, and ending revoked ones."""

from collections import Counter
from typing import NamedTuple

import flask_login
import sqlalchemy as sa
from blinker import Signal
from flask import Flask, current_app, request
from flask_socketio import ConnectionRefusedError as Refused

from game.rules import Refusal
from kyquan import database, loops, rate_limits
from kyquan.accounts.tables import sessions
from kyquan.accounts.users import User
from kyquan.refusals import explain
from kyquan.sockets import socket_id, socketio

MOST_FOR_A_PERSON, MOST_FOR_AN_ADDRESS = 30, 2000
_VALID = sa.select(sessions.c.token).where(sessions.c.token.in_(sa.bindparam("tokens")))

# Sent with the socket's id as the sender, and `user=`.
socket_closed = Signal()


class _Owner(NamedTuple):
    user: User | None
    token: str | None
    address: str | None


def init_app(app: Flask) -> None:
    app.extensions["socket_owners"] = {}
    app.extensions["socket_counts"] = Counter()  # by user id, and by address


def _owners() -> dict[str, _Owner]:
    owners: dict[str, _Owner] = current_app.extensions["socket_owners"]
    return owners


def owner() -> User | None:
    """Who the socket whose message is being handled was when it connected. It costs no query."""
    found = _owners().get(socket_id())
    return found.user if found else None


def is_open() -> bool:
    return socket_id() in _owners()


@socketio.on("connect")  # type: ignore[untyped-decorator]
def _admit(*_details: object) -> None:
    login, counts = flask_login.current_user, current_app.extensions["socket_counts"]
    try:
        new = _Owner(getattr(login, "user", None), login.get_id(), request.remote_addr)
        if any(rate_limits.is_full(counts[key], most) for key, most in _quotas(new).items()):
            raise Refusal("too-many-sockets")
    except Refusal as refusal:  # the database may be away, too
        reason = explain(refusal)
        raise Refused(reason["message"], reason) from refusal
    _owners()[socket_id()] = new
    counts.update(list(_quotas(new)))


@socketio.on("disconnect")  # type: ignore[untyped-decorator]
def _forget(*_reason: object) -> None:
    if gone := _owners().pop(socket_id(), None):
        counts = current_app.extensions["socket_counts"]
        for key in _quotas(gone):
            counts[key] -= 1
            if not counts[key]:
                del counts[key]
        socket_closed.send(socket_id(), user=gone.user)


def _quotas(each: _Owner) -> dict[object, int]:
    by_person: dict[object, int] = {each.user.id: MOST_FOR_A_PERSON} if each.user else {}
    return by_person | {each.address: MOST_FOR_AN_ADDRESS}


def end_revoked(user: User) -> None:
    owned = [socket for socket, each in _owners().items() if each.user and each.user.id == user.id]
    _end_revoked_among(owned)


def end_all_revoked() -> None:
    """For tokens that another server or an operator revoked. All at once would hold up moves."""
    for batch in loops.spread(list(_owners()), at_a_time=200, seconds=5):
        _end_revoked_among(batch)


def _end_revoked_among(sockets: list[str]) -> None:
    owners = _owners()
    tokens = {socket: each.token for socket in sockets if (each := owners.get(socket))}
    with database.read() as connection:
        valid = {None, *connection.scalars(_VALID, {"tokens": list(tokens.values())})}
    for socket, token in tokens.items():
        if token not in valid:
            socketio.server.disconnect(socket, namespace="/", ignore_queue=True)
