"""This server's sockets: whose each is, how many there may be, and ending revoked ones."""

from collections import Counter
from typing import NamedTuple

import flask_login
import sqlalchemy as sa
from flask import request
from flask_socketio import ConnectionRefusedError as Refused
from flask_socketio import join_room

from game.rules import Refusal
from kyquan.accounts.signals import SocketClosed
from kyquan.accounts.tables import sessions
from kyquan.accounts.users import User
from kyquan.db import database
from kyquan.feature import publish
from kyquan.realtime.channels import room_of
from kyquan.realtime.sockets import socket_id
from kyquan.services import services
from kyquan.web import rate_limits
from kyquan.web.refusals import explain
from kyquan.work import loops

MOST_FOR_A_PERSON, MOST_FOR_AN_ADDRESS = 30, 2000
_VALID = sa.select(sessions.c.token).where(sessions.c.token.in_(sa.bindparam("tokens")))


class _Owner(NamedTuple):
    user: User | None
    token: str | None
    address: str | None


class Connections:
    def __init__(self) -> None:
        self.owners: dict[str, _Owner] = {}  # by socket
        self.counts: Counter[object] = Counter()  # by user id, and by address


def owner() -> User | None:
    """Who the socket whose message is being handled was when it connected. It costs no query."""
    found = services().connections.owners.get(socket_id())
    return found.user if found else None


def people() -> list[int]:
    """The ids of those who have a socket here."""
    return [key for key in services().connections.counts if isinstance(key, int)]


def is_open() -> bool:
    return socket_id() in services().connections.owners


def admit(*_details: object) -> None:
    login, counts = flask_login.current_user, services().connections.counts
    try:
        new = _Owner(getattr(login, "user", None), login.get_id(), request.remote_addr)
        if any(rate_limits.is_full(counts[key], most) for key, most in _quotas(new).items()):
            raise Refusal("too-many-sockets")
    except Refusal as refusal:  # the database may be away, too
        reason = explain(refusal)
        raise Refused(reason["message"], reason) from refusal
    services().connections.owners[socket_id()] = new
    counts.update(list(_quotas(new)))
    if new.user:
        join_room(room_of(new.user.id))


def forget(*_reason: object) -> None:
    if gone := services().connections.owners.pop(socket_id(), None):
        counts = services().connections.counts
        for key in _quotas(gone):
            counts[key] -= 1
            if not counts[key]:
                del counts[key]
        publish(SocketClosed(socket_id(), gone.user))


def _quotas(each: _Owner) -> dict[object, int]:
    by_person: dict[object, int] = {each.user.id: MOST_FOR_A_PERSON} if each.user else {}
    return by_person | {each.address: MOST_FOR_AN_ADDRESS}


def end_revoked(user: User) -> None:
    owned = [
        socket
        for socket, each in services().connections.owners.items()
        if each.user and each.user.id == user.id
    ]
    _end_revoked_among(owned)


def end_all_revoked() -> None:
    """For tokens that another server or an operator revoked. All at once would hold up moves."""
    for batch in loops.spread(list(services().connections.owners), at_a_time=200, seconds=5):
        _end_revoked_among(batch)


def _end_revoked_among(sockets: list[str]) -> None:
    owners = services().connections.owners
    tokens = {socket: each.token for socket in sockets if (each := owners.get(socket))}
    with database.read() as connection:
        valid = {None, *connection.scalars(_VALID, {"tokens": list(tokens.values())})}
    for socket, token in tokens.items():
        if token not in valid:
            services().sockets.server.disconnect(socket, namespace="/", ignore_queue=True)
