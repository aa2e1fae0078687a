"""The games that an event's boards are played in, on screen."""

import dataclasses
from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from msgspec.structs import replace

from game.match import referee
from game.match.match import Match
from game.match.pair import Pair
from game.rules import Refusal, Side
from game.tournament.event import Board, Event
from kyquan.accounts.tables import users
from kyquan.accounts.users import USER_COLUMNS, User
from kyquan.play import event_games, service, store
from kyquan.play.store import StoredGame
from kyquan.play.tables import games
from kyquan.tournaments.starts import start_of
from kyquan.tournaments.store import live_boards

Rows = list[dict[str, Any]]


def with_game(
    connection: sa.Connection,
    event_id: str,
    event: Event,
    board: Board,
    now: int,
    rows: Rows,
    round_number: int,
) -> Board:
    """The board with a new game, whose row is added to `rows`, for `insert`.

    It stays as it was if it needs none, or a player has no screen.
    """
    if board.second is None or board.result or board.game_id:
        return board
    ids = [event.entrant(each).user_id for each in (board.first, board.second)]
    if None in ids:
        return board
    found = connection.execute(sa.select(*USER_COLUMNS).where(users.c.id.in_(ids)))
    players = sorted((User(*row) for row in found), key=lambda each: ids.index(each.id))
    fen = start_of(event_id, event.game, round_number)
    terms = event_games.EventTerms(event_id, event.game, event.control, event.is_rated, fen)
    names = (event.entrant(each).name for each in (board.first, board.second))
    rows.append(event_games.new_row(connection, terms, Pair(*players), Pair(*names), now))
    return dataclasses.replace(board, game_id=rows[-1]["id"])


def insert(connection: sa.Connection, rows: Rows) -> None:
    if rows:
        connection.execute(games.insert(), rows)


def rename(connection: sa.Connection, before: Event, after: Event) -> None:
    """Show each entrant's new name in their games."""
    old = {each.id: each.name for each in before.entrants}
    new = {
        each.id: each.name for each in after.entrants if each.name != old.get(each.id, each.name)
    }
    for board in after.boards() if new else ():
        for side, entrant in zip(Side, (board.first, board.second), strict=True):
            if entrant in new:
                played = games.c.id.in_([board.game_id, *board.earlier_games])
                store.set_alias(connection, played, side, new[entrant])


def stop_unwanted(before: Event, after: Event | None, now: int) -> None:
    """End, with no result and no rating, the games that no board waits for any more."""
    for game_id in live_boards(before).keys() - (live_boards(after) if after else ()):
        with suppress(Refusal):  # it has just ended by itself
            service.change(game_id, lambda game: referee.call_off(game.match, now), now)


def reseat(before: Event, after: Event, now: int) -> None:
    """Where a place has been given to someone else, seat them in its game."""
    was, now_is = ({each.id: each.user_id for each in event.entrants} for event in (before, after))
    for game_id, board in live_boards(after).items():
        for entrant in filter(None, (board.first, board.second)):
            old, new = was.get(entrant), now_is[entrant]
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
