"""What becomes of a person's arenas when they log in or leave."""

from game.arena import entries, timing
from game.rules import ignoring
from kyquan.accounts.signals import GuestLoggedIn, PersonLeaving
from kyquan.arenas import service, store
from kyquan.arenas.tables import arenas
from kyquan.db import database
from kyquan.play import people, timekeeper


def hand_over(login: GuestLoggedIn) -> None:
    guest, account = login.guest.id, login.account.id
    entered = store.ids(store.entered_by(guest))
    _change_each(entered, lambda arena, _time: entries.hand_over(arena, guest, account))
    if entered:
        people.hand_over_games(login)  # again, in case they were paired in between


def forget(leaving: PersonLeaving) -> None:
    """An arena of theirs that has started is the players' too, so it ends and stays."""
    user_id = leaving.user.id
    is_theirs = arenas.c.organiser_id == user_id
    for arena_id in store.ids(is_theirs, arenas.c.phase == "open"):
        service.delete(arena_id, timekeeper.now())
        database.give_way()
    running = store.ids(is_theirs, arenas.c.phase == "running")
    _change_each(running, lambda arena, _time: timing.end(arena))
    entered = store.ids(store.entered_by(user_id))
    _change_each(entered, lambda arena, _time: entries.forget(arena, user_id))
    if entered:
        people.leave_games(leaving)  # again, in case they were paired in between


def _change_each(arena_ids: list[str], transition: service.Transition) -> None:
    for arena_id in arena_ids:
        with ignoring("arena-not-found"):  # it has just been deleted
            service.change(arena_id, transition, timekeeper.now())
        database.give_way()
