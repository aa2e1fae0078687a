"""Keeps the public lists live for everyone who has the home page open."""

from flask_socketio import join_room

from kyquan.accounts import connections
from kyquan.lobby import views
from kyquan.play import timekeeper
from kyquan.realtime import channels
from kyquan.services import services

_ROOM = "the-lobby"  # no game's id has a hyphen


def enter(_payload: object) -> views.Lobby:
    if (user := connections.owner()) and user.class_id:  # a pupil has the class's own lists
        return views.lists(timekeeper.now_for_reading(), user)
    join_room(_ROOM)
    services().last_lobby = None  # the newcomer may have seen what the rest have not
    return views.lists(timekeeper.now_for_reading())


def publish() -> None:
    """Send the lists if they have changed. Polling keeps a busy lobby off the path of a move."""
    if next(services().sockets.server.manager.get_participants("/", _ROOM), None) is None:
        return
    if (current := views.lists(timekeeper.now_for_reading())) != services().last_lobby:
        services().last_lobby = current
        channels.tell_here(_ROOM, "lobby", current)
