"""Every change to a stored tournament: load it, change it and save it, then see to its games."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

import sqlalchemy as sa

from game.rules import Refusal, ignoring
from game.tournament import entries, rounds, schedule, starting
from game.tournament.by_hand import Pair
from game.tournament.event import USUAL_TIEBREAKS, Event
from kyquan.accounts.moderation import NO_NAME
from kyquan.accounts.signals import GuestLoggedIn, PersonLeaving
from kyquan.accounts.users import User
from kyquan.db import database
from kyquan.play import service as play
from kyquan.tournaments import screen_games, store
from kyquan.tournaments.store import StoredEvent
from kyquan.web import rate_limits
from kyquan.web.refusals import explain

MOST_EVENTS = 1000  # that one account organises

Transition = Callable[[Event, sa.Connection], Event]


def load(event_id: str) -> StoredEvent:
    with database.read() as connection:
        return store.load(connection, event_id)


def load_for_showing(event_id: str, deleted_name: str) -> StoredEvent:
    stored, nameless = load(event_id), re.compile(rf"^{re.escape(NO_NAME)}(?=( \(\d+\))?$)")
    is_finished = schedule.is_finished(stored.event)
    entrants = (
        replace(each, name=nameless.sub(deleted_name, each.name))
        if each.attendance == "withdrawn" or is_finished
        else each
        for each in stored.event.entrants
    )
    return replace(stored, event=replace(stored.event, entrants=tuple(entrants)))


def create(organiser: User, event: Event, now: int) -> str:
    if organiser.is_guest:
        raise Refusal("organiser-needs-account")
    database.require_room()
    with database.write(organiser.lock) as connection:
        if rate_limits.is_full(len(store.organised_by(connection, organiser.id)), MOST_EVENTS):
            raise Refusal("too-many-events", most=MOST_EVENTS)
        return store.insert(connection, organiser.id, event, now)


def change(event_id: str, transition: Transition, now: int) -> None:
    _change(event_id, lambda event, connection, _rows: transition(event, connection), now)


def _change(
    event_id: str, transition: Callable[[Event, sa.Connection, screen_games.Rows], Event], now: int
) -> None:
    """The transition runs outside any lock, and again if someone else saves first."""
    while True:
        rows: screen_games.Rows = []
        with database.read() as connection:
            stored = store.load(connection, event_id)
            connection.rollback()  # PostgreSQL ends a transaction that idles through a pairing
            before, after = stored.event, transition(stored.event, connection, rows)
        if after == before:
            return
        if rows:  # a round can be cancelled and paired again without end
            rate_limits.spend("paired-game", stored.organiser_id, cost=len(rows))
        with database.write(_lock(event_id)) as connection:
            if store.stamp(connection, event_id) == stored.stamp:
                screen_games.insert(connection, rows)
                store.save(connection, event_id, after)
                screen_games.rename(connection, before, after)
                break
    screen_games.stop_unwanted(before, after, now)
    screen_games.reseat(before, after, now)


def _lock(event_id: str) -> str:
    return f"event {event_id}"


def delete(event_id: str, now: int) -> None:
    with database.write(_lock(event_id)) as connection:
        before = store.load(connection, event_id).event
        store.delete(connection, event_id)
    screen_games.stop_unwanted(before, None, now)


def begin_round(
    event_id: str, section: int | None, number: int | None, pairs: list[Pair] | None, now: int
) -> None:
    """Pair round `number`, or else the next, in one section or in all that have not begun it.

    If it has begun meanwhile, that is enough. One section that is not ready stops them all.
    """
    number = number or starting.next_number(load(event_id).event, section)

    def transition(event: Event, connection: sa.Connection, rows: screen_games.Rows) -> Event:
        if not event.rounds and event.tiebreaks is None:  # it has announced nothing yet
            event = replace(event, tiebreaks=USUAL_TIEBREAKS[event.system])
        paired = []
        for group in starting.due(event, section, number):
            with _naming(event, group):
                part = event.part(group)
                paired.append((part, starting.boards_of(part, number, pairs)))
        for part, boards in paired:
            seated = tuple(
                board
                if event.is_over_the_board
                else screen_games.with_game(
                    connection, event_id, part, board, now, rows, len(part.rounds) + 1
                )
                for board in boards
            )
            event = event.with_part(rounds.begin(part, seated))
        return event

    _change(event_id, transition, now)


@contextmanager
def _naming(event: Event, group: int) -> Iterator[None]:
    """Has a refusal say which section it is about."""
    try:
        yield
    except Refusal as refusal:
        if not group:
            raise
        name, cause = event.section(group).name, explain(refusal)["message"]
        raise Refusal("section-not-ready", section=name, cause=cause) from refusal


def move_to_screen(
    event_id: str, section: int, round_number: int, board_number: int, now: int
) -> None:
    def transition(event: Event, connection: sa.Connection, rows: screen_games.Rows) -> Event:
        part = event.part(section)
        board = rounds.board_at(part, round_number, board_number)
        if board.result:
            raise Refusal("board-finished")
        if event.is_ended:
            raise Refusal("event-finished")
        board = screen_games.with_game(connection, event_id, part, board, now, rows, round_number)
        if not board.game_id:
            raise Refusal("board-needs-screens")
        return event.with_part(rounds.with_board(part, round_number, board_number, board))

    _change(event_id, transition, now)


def rating_of(connection: sa.Connection, user: User, event: Event, now: int) -> int | None:
    return play.seat_for(connection, user, event.game, now).rating


def hand_over(login: GuestLoggedIn) -> None:
    """The games themselves are handed over by kyquan.play."""
    guest, account = login.guest.id, login.account.id
    _edit_each(store.entered_by, guest, lambda event: entries.hand_over(event, guest, account))


def forget(leaving: PersonLeaving) -> None:
    def end(event: Event) -> Event | None:
        # One that has begun is the players' too. Nobody can pair it now, but its games go on.
        ended = replace(
            entries.without_private_details(event), is_ended=True, claims=(), helpers=()
        )
        return ended if event.rounds else None

    user_id = leaving.user.id
    _edit_each(store.organised_by, user_id, end)
    _edit_each(store.entered_by, user_id, lambda event: entries.forget(event, user_id, NO_NAME))


def _edit_each(
    which: Callable[[sa.Connection, int], list[str]],
    user_id: int,
    edit: Callable[[Event], Event | None],
) -> None:
    with database.read() as connection:
        event_ids = which(connection, user_id)
    for event_id in event_ids:
        # It may have just been deleted.
        with ignoring("event-not-found"), database.write(_lock(event_id)) as connection:
            if edited := edit(store.load(connection, event_id).event):
                store.save(connection, event_id, edited)
            else:
                store.delete(connection, event_id)
        database.give_way()
