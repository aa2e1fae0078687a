"""Keeps a class's routes to its teachers, and puts `privacy` before all that names a game."""

from collections.abc import Callable
from functools import wraps

from flask import redirect, request, url_for
from flask.typing import ResponseReturnValue

from game.rules import Refusal
from kyquan.accounts.sessions import caller, signed_in_caller, viewer
from kyquan.classes import membership, privacy
from kyquan.classes.membership import Class
from kyquan.play.presence import watchers
from kyquan.play.signals import AskingRematch, Joining, Looking
from kyquan.services import services


def taught(class_id: str, *, to_change: bool = False) -> Class:
    return membership.require_teacher(class_id, signed_in_caller(), to_change=to_change)


def teachers_page(view: Callable[..., str]) -> Callable[..., ResponseReturnValue]:
    """A teacher who is logged out comes back to the page after logging in."""

    @wraps(view)
    def after_login(**parts: str) -> ResponseReturnValue:
        return view(**parts) if caller() else redirect(url_for("accounts.login", next=request.path))

    return after_login


def guard_request() -> None:
    """So a new route with a `<game_id>` or an `?id=` is covered without a word."""
    for game_id in filter(None, [(request.view_args or {}).get("game_id"), request.args.get("id")]):
        privacy.check_game(game_id, viewer())


def guard_socket(looking: Looking) -> None:
    privacy.check_game(looking.game_id, looking.viewer)


def guard_seat(joining: Joining) -> None:
    room, user = joining.game, joining.user
    privacy.check_seat(room, user)
    if not privacy.is_kept_in(user):
        return
    # An outsider may be watching a teacher's room already, and would be told who sat down.
    present = dict(watchers(room.id))
    outsiders = privacy.out_of_reach(user, present.values())
    for socket in (each for each, watcher in present.items() if watcher in outsiders):
        services().sockets.server.disconnect(socket, namespace="/")


def guard_rematch(asking: AskingRematch) -> None:
    """One of the two may have left the class since."""
    players = [each for each in asking.game.players if each]
    for pupil in filter(privacy.is_kept_in, players):
        if privacy.out_of_reach(pupil, (each.id for each in players)):
            raise Refusal("pupil-stays-in-class")
