"""How a challenge ends, and telling both people of it."""

from contextlib import suppress

import sqlalchemy as sa

from game.match import referee
from game.match.match import Match
from game.rules import Reason, Refusal
from kyquan.accounts.signals import GuestLoggedIn, PersonLeaving
from kyquan.accounts.users import User
from kyquan.challenges import lists
from kyquan.challenges.tables import challenges
from kyquan.challenges.views import ChallengeNews, Happening
from kyquan.classes import privacy
from kyquan.db import database
from kyquan.people.signals import Blocked
from kyquan.play import service, store, timekeeper
from kyquan.play.signals import Joining
from kyquan.play.store import StoredGame
from kyquan.play.tables import games
from kyquan.play.views import State
from kyquan.realtime import channels


def guard_seat(joining: Joining) -> None:
    """The row outlasts the empty seat, so there is no moment at which anyone could take it."""
    invitee = lists.invitee_of(joining.game.id)
    if invitee and invitee.id != joining.user.id:
        raise Refusal("not-invited")


def accept(game_id: str, user: User, now: int) -> State:
    if store.load(game_id).match.outcome:
        raise Refusal("challenge-gone")
    state = service.join(game_id, user, now)
    _settle(game_id)
    return state


def turn_down(game_id: str, user: User, now: int) -> None:
    """The invitee declines, and the sender withdraws."""
    room, invitee = store.load(game_id), lists.invitee_of(game_id)
    is_invitee = invitee and invitee.id == user.id
    if not is_invitee:  # who can decline even a pupil who has since moved to another class
        privacy.check_game(game_id, user.id)
    if invitee and not (is_invitee or room.match.side_of(user.id)):
        raise Refusal("not-invited")
    if not (invitee and close(game_id, "declined" if is_invitee else "withdrawn", now)):
        raise Refusal("challenge-gone")


def close(game_id: str, how: Happening, now: int) -> bool:
    """False if it has just been accepted, or has ended."""

    def call_off(room: StoredGame) -> Match:
        if room.match.status != "open":
            raise Refusal("challenge-gone")
        return referee.call_off(room.match, now)

    try:
        service.change(game_id, call_off, now)
    except Refusal as refusal:
        if refusal.code != "challenge-gone":
            raise
        return False
    _settle(game_id, how)
    return True


def settle_ended() -> None:
    """For the rooms that lapsed, or were joined or closed like any other."""
    has_ended = sa.select(games.c.status).where(games.c.id == challenges.c.game_id)
    query = sa.select(challenges.c.game_id).where(has_ended.scalar_subquery() != "open")
    with database.read() as connection:
        ended = connection.scalars(query).all()
    for game_id in ended:
        with suppress(Refusal):  # a damaged game must not hold up the rest
            _settle(game_id)


def _settle(game_id: str, how: Happening | None = None) -> None:
    """Of several servers, the one that deletes the row does the telling."""
    match, invitee = (room := store.load(game_id)).match, lists.invitee_of(game_id)
    if invitee is None or match.status == "open":
        return
    with database.write() as connection:
        if not connection.execute(challenges.delete().filter_by(game_id=game_id)).rowcount:
            return
    if None not in match.seats:
        how = "accepted"
    elif match.outcome and match.outcome.reason is Reason.EXPIRED:
        how = "lapsed"
    news = ChallengeNews(game_id, how or "withdrawn", invitee)
    for user_id in {invitee.id, *(player.id for player in room.players if player)}:
        channels.tell_person(user_id, "challenge", news)


def end_between(blocked: Blocked) -> None:
    user, other = blocked.user.id, blocked.other.id
    _close_all(lists.sent_by(other) & lists.to(user), "declined")
    _close_all(lists.sent_by(user) & lists.to(other), "withdrawn")


def hand_over(login: GuestLoggedIn) -> None:
    """The guest's own rooms have gone to the account with their games."""
    guest, account = login.guest.id, login.account.id
    with database.write(login.guest.lock, login.account.lock) as connection:
        connection.execute(challenges.update().where(lists.to(guest)), {"invitee_id": account})
    _close_all(lists.sent_by(account) & lists.to(account), "withdrawn")


def decline_all(leaving: PersonLeaving) -> None:
    _close_all(lists.to(leaving.user.id), "declined")


def _close_all(which: sa.ColumnElement[bool], how: Happening) -> None:
    for game_id in lists.open_ids(which):
        close(game_id, how, timekeeper.now())
