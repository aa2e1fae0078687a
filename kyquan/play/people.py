"""What becomes of a person's games when they log in, leave or are banned."""

from contextlib import suppress

from game.match import referee
from game.match.commands import Abort, Resign
from game.match.match import Match
from game.rules import Refusal, Side
from kyquan.accounts.signals import GuestLoggedIn, PersonBanned, PersonDeleted, PersonLeaving
from kyquan.play import service, store, timekeeper
from kyquan.play.store import StoredGame
from kyquan.play.tables import games


def hand_over_games(login: GuestLoggedIn) -> None:
    """Give an account the games that its owner played as a guest, except against that account."""
    guest, account, now = login.guest.id, login.account.id, timekeeper.now()
    for game in store.load_all(store.ALL_GAMES.where(store.played_by(guest))):
        if not game.match.side_of(account):
            service.change(game.id, lambda each: referee.hand_over(each.match, guest, account), now)


def leave_games(leaving: PersonLeaving) -> None:
    """Close a person's rooms and resign their games, so that nobody waits for them."""
    user, now = leaving.user, timekeeper.now()

    def leave(game: StoredGame) -> Match:
        match = game.match
        command = Resign() if match.have_both_moved or match.terms.tournament_id else Abort()
        return referee.apply(game.rules, match, match.side_of(user.id) or match.turn, command, now)

    for game in store.load_all(store.ALL_GAMES.where(store.unfinished_of(user.id))):
        with suppress(Refusal):  # it has just ended
            service.change(game.id, leave, now)


def close_rooms(banned: PersonBanned) -> None:
    """Their games stay, since a ban can be lifted."""
    user, now = banned.user, timekeeper.now()

    def close(game: StoredGame) -> Match:
        match = game.match
        return referee.apply(game.rules, match, match.side_of(user.id) or match.turn, Abort(), now)

    rooms = store.ALL_GAMES.where(store.unfinished_of(user.id), games.c.status == "open")
    for room in store.load_all(rooms):
        with suppress(Refusal):  # it has just ended
            service.change(room.id, close, now)


def forget_aliases(deleted: PersonDeleted) -> None:
    for side in Side:
        is_named = games.c[f"{side}_alias"].is_not(None)
        store.set_alias(
            deleted.connection, (games.c[f"{side}_id"] == deleted.user.id) & is_named, side, None
        )
