"""Every change to a stored tournament: load it, change it and save it, then see to its games."""

from collections.abc import Callable

import sqlalchemy as sa

from game.rules import Refusal
from game.tournament import entries, rounds
from game.tournament.event import Event
from kyquan import database, rate_limits
from kyquan.accounts.moderation import NO_NAME, user_deleted
from kyquan.accounts.sessions import guest_logged_in
from kyquan.accounts.users import User
from kyquan.play import service as play
from kyquan.tournaments import pairer, screen_games, store
from kyquan.tournaments.store import StoredEvent

MOST_EVENTS = 1000  # that one account organises
_PAIRING_TRIES = 5

Transition = Callable[[Event, sa.Connection], Event]


def load(event_id: str) -> StoredEvent:
    with database.read() as connection:
        return store.load(connection, event_id)


def create(organiser: User, event: Event, now: int) -> str:
    if organiser.is_guest:
        raise Refusal("organiser-needs-account")
    with database.write() as connection:
        if rate_limits.is_full(len(store.organised_by(connection, organiser.id)), MOST_EVENTS):
            raise Refusal("too-many-events", most=MOST_EVENTS)
        return store.insert(connection, organiser.id, event, now)


def change(event_id: str, transition: Transition, now: int) -> None:
    with database.write() as connection:
        before = store.load(connection, event_id).event
        after = transition(before, connection)
        if after == before:
            return
        store.save(connection, event_id, after)
    screen_games.stop_unwanted(before, after, now)
    screen_games.reseat(before, after, now)


def delete(event_id: str, now: int) -> None:
    with database.write() as connection:
        before = store.load(connection, event_id).event
        store.delete(connection, event_id)
    screen_games.stop_unwanted(before, None, now)


def begin_round(event_id: str, number: int | None, now: int) -> None:
    """Pair round `number`, or else the next. If it has begun meanwhile, that is enough."""
    for _ in range(_PAIRING_TRIES):
        event = load(event_id).event
        number = number or len(event.rounds) + 1
        if number <= len(event.rounds):
            return
        rounds.check_ready(event)
        if number > len(event.rounds) + 1:
            raise Refusal("not-latest-round")
        boards = pairer.next_round(event)
        with database.write() as connection:
            if store.load(connection, event_id).event != event:
                continue  # someone joined, or pressed the button too
            if not event.is_on_wood:
                boards = tuple(
                    screen_games.with_game(connection, event_id, event, board, now)
                    for board in boards
                )
            store.save(connection, event_id, rounds.begin(event, boards))
            return
    raise Refusal("pairing-failed")


def move_to_screen(event_id: str, round_number: int, board_number: int, now: int) -> None:
    def transition(event: Event, connection: sa.Connection) -> Event:
        board = rounds.board_at(event, round_number, board_number)
        if board.result:
            raise Refusal("board-finished")
        if event.is_ended:
            raise Refusal("event-finished")
        board = screen_games.with_game(connection, event_id, event, board, now)
        if not board.game_id:
            raise Refusal("board-needs-screens")
        return rounds.with_board(event, round_number, board_number, board)

    change(event_id, transition, now)


def rating_of(connection: sa.Connection, user: User, event: Event, now: int) -> int | None:
    return play.seat_for(connection, user, event.game, now).rating


@guest_logged_in.connect
def _keep_guest_places(guest: User, account: User) -> None:
    """The games themselves are handed over by kyquan.play."""
    with database.write() as connection:
        for event_id in store.entered_by(connection, guest.id):
            event = store.load(connection, event_id).event
            store.save(connection, event_id, entries.hand_over(event, guest.id, account.id))


@user_deleted.connect
def _forget(user: User, connection: sa.Connection) -> None:
    for event_id in store.organised_by(connection, user.id):
        screen_games.call_off(connection, store.load(connection, event_id).event)
        store.delete(connection, event_id)
    for event_id in store.entered_by(connection, user.id):
        event = store.load(connection, event_id).event
        store.save(connection, event_id, entries.forget(event, user.id, NO_NAME))
