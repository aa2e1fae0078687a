"""The games that an event's boards are played in, on screen."""

import dataclasses
from contextlib import suppress

import sqlalchemy as sa
from msgspec.structs import replace

from game.catalog import GAMES
from game.match import referee
from game.match.match import Match, Terms
from game.match.opening import open_match
from game.match.pair import Pair
from game.rules import Refusal
from game.tournament.event import Board, Event
from kyquan.accounts.tables import users
from kyquan.accounts.users import USER_COLUMNS, User
from kyquan.play import service, store, timekeeper
from kyquan.play.store import StoredGame
from kyquan.tournaments.store import live_boards


def with_game(
    connection: sa.Connection, event_id: str, event: Event, board: Board, now: int
) -> Board:
    """The board with a new game, or as it was if it needs none or a player has no screen."""
    if board.second is None or board.result or board.game_id:
        return board
    ids = [event.entrant(each).user_id for each in (board.first, board.second)]
    if None in ids:
        return board
    rows = connection.execute(sa.select(*USER_COLUMNS).where(users.c.id.in_(ids)))
    players = sorted((User(*row) for row in rows), key=lambda each: ids.index(each.id))
    is_rated = event.is_rated and not any(each.is_guest for each in players)
    match = open_match(
        GAMES[event.game],
        Pair(*(service.seat_for(connection, each, event.game, now) for each in players)),
        now,
        terms=Terms(is_rated, tournament_id=event_id),
        control=event.control,
    )
    game_id = store.insert(connection, event.game, match, is_public=False)
    return dataclasses.replace(board, game_id=game_id)


def stop_unwanted(before: Event, after: Event | None, now: int) -> None:
    """End, with no result and no rating, the games that no board waits for any more."""
    for game_id in live_boards(before).keys() - (live_boards(after) if after else ()):
        with suppress(Refusal):  # it has just ended by itself
            service.change(game_id, lambda game: referee.call_off(game.match, now), now)


def call_off(connection: sa.Connection, event: Event) -> None:
    """The same for all of its games, inside a transaction. A pulse tells their rooms."""
    for game_id in live_boards(event):
        with suppress(Refusal, store.Conflict):
            game = store.load(game_id)
            ended = referee.call_off(game.match, timekeeper.wall_time())
            store.save(connection, game, replace(game, match=ended))


def reseat(before: Event, after: Event, now: int) -> None:
    """Where a place has been given to someone else, seat them in its game."""
    for game_id, number in live_boards(after).items():
        board = after.rounds[-1][number - 1]
        for entrant in filter(None, (board.first, board.second)):
            old, new = before.entrant(entrant).user_id, after.entrant(entrant).user_id
            if old and new and old != new:
                _hand_over(game_id, old, new, now)


def _hand_over(game_id: str, old: int, new: int, now: int) -> None:
    def transition(game: StoredGame) -> Match:
        if game.match.outcome:
            raise Refusal("game-over")
        match = referee.hand_over(game.match, old, new)
        # Neither of two people who shared a seat earned its result.
        return replace(match, terms=replace(match.terms, is_rated=False))

    with suppress(Refusal):
        service.change(game_id, transition, now)
