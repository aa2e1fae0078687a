"""Every change to a stored game: load it, ask the referee, commit, then tell the room."""

from collections.abc import Callable
from contextlib import suppress

import sqlalchemy as sa
from msgspec.structs import replace

from game.match import opening, referee
from game.match.commands import Command
from game.match.match import Match, Seat
from game.match.pair import Pair
from game.rules import Refusal
from kyquan import database
from kyquan.accounts.users import User
from kyquan.play import state, store
from kyquan.play.presence import presence
from kyquan.play.recent import recent_games
from kyquan.play.store import StoredGame
from kyquan.ratings import service as ratings
from kyquan.sockets import socketio


def change(game_id: str, transition: Callable[[StoredGame], Match], now: int) -> state.State:
    """Apply a transition, again from the start if someone else saves first."""
    remembered = recent_games().find(game_id)
    while True:
        before, match = _judge(game_id, transition, remembered)
        remembered = None
        try:
            after = _save(before, match, now)
        except store.Conflict:
            continue
        if after.match.seats != before.match.seats:
            after = store.load(game_id)  # for the new player's name
        recent_games().keep(after)
        current = state.build(after, now)
        socketio.emit("state", current, to=game_id)
        return current


def _judge(
    game_id: str, transition: Callable[[StoredGame], Match], remembered: StoredGame | None
) -> tuple[StoredGame, Match]:
    """A remembered game may be out of date, so it serves only for what the save will check."""
    if remembered:
        with suppress(Refusal):
            if (match := transition(remembered)).outcome is None:
                return remembered, match
    game = store.load(game_id)
    return game, transition(game)


def _save(before: StoredGame, match: Match, now: int) -> StoredGame:
    changed = replace(before, match=match)
    if match.outcome is None:  # only an ending and what follows it touch other rows
        store.save_alone(before, changed)
        return changed
    with database.write() as connection:
        store.save(connection, before, changed)  # first, so that a race's loser stops here
        after = _with_consequences(connection, before, match, now)
        store.save(connection, changed, after)
    return after


def act(game_id: str, user: User, command: Command, now: int) -> state.State:
    def apply(game: StoredGame) -> Match:
        match = game.match
        if (side := match.side_of(user.id)) is None:
            raise Refusal("not-seated")
        away = presence().away_for(game_id, match.user_id(side.other), match.active_at, now)
        return referee.apply(game.rules, match, side, command, now, opponent_away=away)

    return change(game_id, apply, now)


def join(game_id: str, user: User, now: int) -> state.State:
    """Take the empty seat. For someone already seated it changes nothing."""
    game = store.load(game_id)
    if game.match.side_of(user.id):
        return state.build(game, now)
    if game.match.status == "open" and game.match.terms.is_rated and user.is_guest:
        raise Refusal("rated-needs-accounts")
    with database.read() as connection:
        seat = seat_for(connection, user, game.rules.name, now)

    def sit(current: StoredGame) -> Match:
        return referee.sit(current.match, seat, now)

    return change(game_id, sit, now)


def seat_for(connection: sa.Connection, user: User, game: str, now: int) -> Seat:
    if user.is_guest:
        return Seat(user.id)
    rating = ratings.current(connection, user.id, game, now)
    return Seat(user.id, rating=round(rating.value), is_provisional=rating.is_provisional)


def hand_over_games(guest: User, account: User, now: int) -> None:
    """Give an account the games that its owner played as a guest, except against that account."""
    for game in store.load_all(store.ALL_GAMES.where(store.played_by(guest.id))):
        if not game.match.side_of(account.id):
            change(game.id, lambda each: referee.hand_over(each.match, guest.id, account.id), now)


def _with_consequences(
    connection: sa.Connection, before: StoredGame, match: Match, now: int
) -> StoredGame:
    """What must happen in the same transaction as a change: rating, and opening a rematch."""
    name = before.rules.name
    has_lost_an_account = any(player and player.is_guest for player in before.players)
    if match.outcome and not before.match.outcome and not has_lost_an_account:
        match = ratings.rate(connection, before.id, name, match, now)
    if match.is_rematch_agreed and not before.rematch_id:
        if has_lost_an_account and match.terms.is_rated:
            raise Refusal("no-rematch")
        following = opening.rematch(before.rules, match, now)
        seats = (
            seat_for(connection, player, name, now) if player else seat
            for player, seat in zip(before.players.swapped(), following.seats, strict=True)
        )
        following = replace(following, seats=Pair(*seats))
        rematch_id = store.insert(connection, name, following, is_public=before.is_public)
        return replace(before, match=match, rematch_id=rematch_id)
    return replace(before, match=match)
