"""What people do to an arena. Each change is one short transaction under the arena's lock."""

from collections.abc import Callable
from contextlib import suppress

import sqlalchemy as sa

from game.arena import timing
from game.arena.arena import Arena
from game.match import referee
from game.rules import Refusal, Side
from kyquan.accounts.users import User
from kyquan.arenas import store
from kyquan.arenas.tables import arena_games
from kyquan.db import database
from kyquan.play import service as play
from kyquan.play import store as game_store
from kyquan.play.tables import games
from kyquan.web import rate_limits

MOST_ARENAS, MOST_RUNNING = 1000, 10  # that one account organises

Transition = Callable[[Arena, int], Arena]  # gets the time on the arena's clock


def create(organiser: User, arena: Arena, now: int) -> str:
    if organiser.is_guest:
        raise Refusal("arena-needs-account")
    database.require_room()
    with database.write(organiser.lock) as connection:
        if rate_limits.is_full(store.count(connection, organiser_id=organiser.id), MOST_ARENAS):
            raise Refusal("too-many-arenas", most=MOST_ARENAS)
        return store.insert(connection, organiser.id, arena, now)


def start(arena_id: str, organiser: User, now: int) -> None:
    with database.write(f"arenas of {organiser.id}", store.lock(arena_id)) as connection:
        stored = store.load_in(connection, arena_id)
        running = store.count(connection, organiser_id=organiser.id, phase="running")
        if stored.arena.phase == "open" and rate_limits.is_full(running, MOST_RUNNING):
            raise Refusal("too-many-running-arenas", most=MOST_RUNNING)
        _apply(connection, stored, lambda arena, _time: timing.start(arena), now)


def change(arena_id: str, transition: Transition, now: int) -> None:
    with database.write(store.lock(arena_id)) as connection:
        _apply(connection, store.load_in(connection, arena_id), transition, now)


def _apply(
    connection: sa.Connection, stored: store.StoredArena, transition: Transition, now: int
) -> None:
    time = stored.time(now)
    if (after := transition(timing.as_of(stored.arena, time), time)) != stored.arena:
        store.save(connection, stored, after, now)


def show_name_in_games(arena_id: str, number: int) -> None:
    """After a player is renamed. Not under the arena's lock, which a game's end may wait for."""
    name = store.load(arena_id).arena.player(number).name
    for side in Side:
        played = sa.select(arena_games.c.game_id).filter_by(arena_id=arena_id)
        played = played.where(arena_games.c[f"{side}_player"] == number)
        with database.write() as connection:
            game_store.set_alias(connection, games.c.id.in_(played), side, name)


def delete(arena_id: str, now: int) -> None:
    """Its finished games stay with their players. Those going on end with no result."""
    with database.write(store.lock(arena_id)) as connection:
        boards = store.load_in(connection, arena_id).arena.boards
        store.delete(connection, arena_id)
    for board in boards:
        with suppress(Refusal):  # it has just ended by itself
            play.change(board.game_id, lambda game: referee.call_off(game.match, now), now)
