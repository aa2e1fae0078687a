"""Every change to a stored game: load it, ask the referee, commit, then tell the room."""

import secrets
from collections.abc import Callable
from contextlib import suppress

import sqlalchemy as sa
from msgspec.structs import replace

from game.catalog import GAMES
from game.match import referee
from game.match.commands import Accept, Command, Offer
from game.match.match import Match, Seat
from game.rules import Refusal, Side
from kyquan.accounts.users import User
from kyquan.db import database
from kyquan.feature import publish
from kyquan.play import store, views
from kyquan.play.positions import LONG_GAME_PLIES
from kyquan.play.presence import watchers
from kyquan.play.signals import AskingRematch, GameFinished, Joining, RematchAgreed, Seating
from kyquan.play.store import StoredGame
from kyquan.realtime import channels
from kyquan.services import services
from kyquan.web import rate_limits
from kyquan.work import pool


def change(
    game_id: str, transition: Callable[[StoredGame], Match], now: int, viewer: int | None = None
) -> views.State:
    """Apply a transition, again from the start if someone else saves first."""
    remembered = services().recent_games.find(game_id)
    while True:
        before, match = _judge(game_id, transition, remembered)
        remembered = None
        try:
            after = _save(before, match, now)
        except store.Conflict:
            continue
        if after.match.seats != before.match.seats:
            after = store.load(game_id)  # for the new player's name
        services().recent_games.keep(after)
        _tell_players(before.match, after)
        return _tell_room(after, viewer, now)


def _tell_players(before: Match, game: StoredGame) -> None:
    """On whatever page they have open. Those at a live game's board are spared a message a move."""
    players = {player.id for player in game.players if player}
    if game.match.status != before.status:
        event = "my-games"
    elif game.match.awaited_user != before.awaited_user:
        event = "my-turn"
        if not game.match.terms.days:
            players.difference_update(watchers(game.id).values())
    else:
        return
    for player in players:
        channels.tell_person(player, event, views.GameNews(game.id))


def _tell_room(game: StoredGame, viewer: int | None, now: int) -> views.State:
    """Returns the viewer's own state."""
    own = views.state(game, viewer, now)
    if game.variant.as_seen is None:
        channels.tell(game.id, "state", own)
        return own
    seated = {game.match.user_id(side) for side in Side}
    present = watchers(game.id)
    for each in {*seated, None}:
        sockets = [
            socket for socket, user in present.items() if (user if user in seated else None) == each
        ]
        channels.tell(sockets, "state", views.state(game, each, now))
    return own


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
    changed = after = replace(before, match=match)
    locks = [player.lock for player in before.players if player and match.outcome]
    with database.write(*locks) as connection:
        store.save(connection, before, changed)  # first, so that a race's loser stops here
        if match.outcome and not before.match.outcome:
            after = publish(GameFinished(connection, after, now)).game
        if match.is_rematch_agreed and not before.rematch_id:
            after = publish(RematchAgreed(connection, after, now)).game
        if after is not changed:
            store.save(connection, changed, after)
    return after


def act(game_id: str, user: User, command: Command, now: int) -> views.State:
    wanted = command.what if isinstance(command, Offer | Accept) else None
    if wanted == "rematch":
        rate_limits.spend("new-game", user.id)

    def apply(game: StoredGame) -> Match:
        match = game.match
        if (side := match.side_of(user.id)) is None:
            raise Refusal("not-seated")
        away = services().presence.away_for(
            game_id, match.user_id(side.other), match.active_at, now
        )
        case = (game.rules.name, match, side, command, now, away)
        if wanted == "rematch":
            publish(AskingRematch(game, user))
        is_long = wanted == "takeback" and len(match.line.moves) > LONG_GAME_PLIES
        return pool.run(_ask_referee, *case) if is_long else _ask_referee(*case)

    return change(game_id, apply, now, user.id)


def _ask_referee(
    game: str, match: Match, side: Side, command: Command, now: int, away: int
) -> Match:
    return referee.apply(GAMES[game], match, side, command, now, opponent_away=away, draw=draw())


def draw() -> int:
    """For the referee. It comes from the system, so that no player can foresee it."""
    return secrets.randbits(64)


def join(game_id: str, user: User, now: int) -> views.State:
    """Take the empty seat. For someone already seated it changes nothing."""
    game = store.load(game_id)
    if game.match.side_of(user.id):
        return views.state(game, user.id, now)
    if game.match.status == "open":
        publish(Joining(game, user))
    if game.match.status == "open" and game.match.terms.is_rated and user.is_guest:
        raise Refusal("rated-needs-accounts")
    with database.read() as connection:
        seat = seat_for(connection, user, game.rules.name, now, is_slow=bool(game.match.terms.days))

    def sit(current: StoredGame) -> Match:
        return referee.sit(current.match, seat, now)

    return change(game_id, sit, now, user.id)


def seat_for(
    connection: sa.Connection, user: User, game: str, now: int, *, is_slow: bool = False
) -> Seat:
    return publish(Seating(connection, user, game, Seat(user.id), now, is_slow)).seat
