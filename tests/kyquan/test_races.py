"""Two things at once, each in a thread of its own, held until both have read the game."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier, local

import pytest
import sqlalchemy as sa

from game.match.commands import Move, Offer, Resign
from game.rules import Refusal
from kyquan.accounts import users
from kyquan.db import database
from kyquan.lobby.pairing import PairingRequest, pair
from kyquan.play import service, store, timekeeper
from kyquan.play.new_game import ClockRequest, GameRequest, create
from kyquan.play.tables import games
from kyquan.ratings import service as ratings
from kyquan.services import services
from tests.support import MATES

*BEFORE_MATE, MATE = MATES["chess"]
LATER = 4_000_000_000_000  # than the real time at which the application is made


@pytest.fixture
def race(app, monkeypatch):
    """Runs two jobs so that neither writes before both are ready to. Returns their refusals."""
    thread = local()

    def when_both_are_ready(write, *arguments):
        if barrier := vars(thread).pop("barrier", None):
            barrier.wait(10)
        return write(*arguments)

    def attempt(job, barrier):
        thread.barrier = barrier
        with app.app_context():
            try:
                job()
            except Refusal as refusal:
                return refusal.code
        return None

    def run(*jobs):
        with ThreadPoolExecutor(2) as threads:
            return [code for code in threads.map(attempt, jobs, [Barrier(2)] * 2) if code]

    monkeypatch.setattr(database, "write", partial(when_both_are_ready, database.write))
    return run


@pytest.fixture
def people(in_app):
    return [users.register(name, "long enough", None) for name in ("An", "Bình", "Chi")]


def before_mate(white, black):
    game_id = create(white, GameRequest("chess", "friend", rated=True, clock=ClockRequest(60)), 0)
    service.join(game_id, black, 0)
    for step, move in enumerate(BEFORE_MATE):
        service.act(game_id, (white, black)[step % 2], Move(step, move), 0)
    return game_id


def test_a_mate_against_the_flag(race, people):
    an, binh, _ = people
    game_id = before_mate(an, binh)
    refusals = race(
        lambda: service.act(game_id, binh, Move(3, MATE), 59_999),
        lambda: timekeeper.end_due_games(62_000),
    )
    match = store.load(game_id).match
    assert (match.outcome.reason, refusals, ratings.history(an.id, "chess")) in [
        ("checkmate", [], [1500, 1338]),
        ("timeout", ["game-over"], [1500, 1662]),
    ]


def test_a_move_against_the_flag(race, people):
    an, binh, _ = people
    game_id = before_mate(an, binh)
    refusals = race(
        lambda: service.act(game_id, binh, Move(3, "a7a6"), 59_999),
        lambda: timekeeper.end_due_games(62_000),
    )
    match = store.load(game_id).match
    assert (match.status, match.step, refusals, ratings.history(an.id, "chess")) in [
        ("playing", 4, [], [1500]),
        ("over", 3, ["game-over"], [1500, 1662]),
    ]


def test_a_resignation_against_mate(race, people):
    an, binh, _ = people
    game_id = before_mate(an, binh)
    refusals = race(
        lambda: service.act(game_id, binh, Move(3, MATE), 0),
        lambda: service.act(game_id, an, Resign(), 0),
    )
    assert refusals == ["game-over"]
    assert [ratings.history(each.id, "chess") for each in (an, binh)] == [
        [1500, 1338],
        [1500, 1662],
    ]


def test_two_joins(race, people):
    game_id = create(people[0], GameRequest("chess", "friend"), 0)
    joins = [lambda user=user: service.join(game_id, user, 0) for user in people[1:]]
    assert race(*joins) == ["seat-taken"]


def test_two_rematches(race, people):
    game_id = before_mate(*people[:2])
    service.act(game_id, people[0], Resign(), 0)
    offers = [lambda user=user: service.act(game_id, user, Offer("rematch"), 0) for user in people]
    assert race(*offers[:2]) == []
    with database.read() as connection:
        assert set(connection.scalars(sa.select(games.c.id))) == {
            game_id,
            store.load(game_id).rematch_id,
        }


def test_two_games_of_one_player_that_end_together(race, people):
    an = people[0]
    game_ids = [before_mate(an, other) for other in people[1:]]
    assert race(*(lambda each=each: service.act(each, an, Resign(), 0) for each in game_ids)) == []
    loser = ratings.leaders("chess", 0)[-1]
    assert (loser.name, loser.games) == ("An", 2)
    assert sorted(ratings.history(an.id, "chess")) == [round(loser.rating.value), 1338, 1500]


def test_two_who_wait_for_quick_pairing_and_ask_at_once(race, people):
    asked, waiters = PairingRequest("chess"), people[:2]
    rooms = [
        pair(user, asked, now).id
        for user, now in zip(waiters, (LATER, LATER + 60_000), strict=True)
    ]
    for user, room in zip(waiters, rooms, strict=True):
        services().presence.enter(user.name, room, user.id)
    race(*(lambda user=user: pair(user, asked, LATER + 60_000) for user in waiters))
    assert [
        game
        for game in store.load_all(store.ALL_GAMES)
        if game.match.outcome and None not in game.players
    ] == []


@pytest.mark.parametrize("app", ["postgresql"], indirect=True)
def test_a_server_that_freezes_inside_a_transaction_does_not_stop_the_others(app, people):
    frozen = app.extensions["kyquan"].database.engine.connect()
    database.lock(frozen, people[0].lock)
    assert create(people[0], GameRequest("chess", "friend"), 0)
    frozen.invalidate()
