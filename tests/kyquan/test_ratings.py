import pytest

from game.match.commands import Move, Offer, Resign
from game.match.referee import DAY
from kyquan.accounts import moderation, users
from kyquan.db import database
from kyquan.play import service, store, timekeeper
from kyquan.play.new_game import ClockRequest, GameRequest, create
from kyquan.profiles import history, results
from kyquan.profiles.history import Filters
from kyquan.profiles.results import Tally
from kyquan.ratings import service as ratings
from kyquan.ratings.tables import ratings as table
from tests.support import refused


@pytest.fixture
def players(in_app):
    return [users.register(name, "long enough", None) for name in ("An", "Bình")]


def begin(players, now=0, moves=("e2e4", "e7e5"), **options):
    game_id = create(players[0], GameRequest("chess", "friend", **options), now)
    service.join(game_id, players[1], now)
    for step, move in enumerate(moves):
        service.act(game_id, players[step % 2], Move(step, move), now)
    return game_id


def test_a_rated_game_changes_both_ratings_once(players):
    an, binh = players
    game_id = begin(players, rated=True)
    seats = service.act(game_id, binh, Resign(), 0).seats
    assert [seat.rating_change for seat in seats] == [162, -162]
    with refused("game-over"):
        service.act(game_id, an, Resign(), 0)
    service.act(game_id, an, Offer("rematch"), 0)
    rematch = store.load(service.act(game_id, binh, Offer("rematch"), 0).rematch_id)

    assert [seat.rating for seat in rematch.match.seats] == [1338, 1662]
    assert ratings.history(an.id, "chess") == [1500, 1662]
    assert [(each.name, each.games) for each in ratings.leaders("chess", 0)] == [
        ("An", 1),
        ("Bình", 1),
    ]
    assert ratings.leaders("xiangqi", 0) == []


def test_a_loss_on_time_is_rated(players):
    begin(players, rated=True, clock=ClockRequest(15))
    timekeeper.end_due_games(20_000)
    assert ratings.history(players[0].id, "chess") == [1500, 1338]


def test_casual_games_and_games_not_begun_change_no_rating(players):
    for game_id in (begin(players), begin(players, rated=True, moves=["e2e4"])):
        service.act(game_id, players[0], Resign(), 0)
    assert ratings.leaders("chess", 0) == []


def test_history_is_paged_filtered_and_keeps_link_only_games_private(app, players):
    an, binh = players
    ids = [begin(players, now, public=now < 3, rated=now < 2) for now in range(23)]
    for now, game_id in enumerate(ids):
        service.act(game_id, an if now == 1 else binh, Resign(), now)

    def listed(user=an, is_own=True, **filters):
        page = history.finished(user.id, Filters(**filters), user.id, sees_all=is_own)
        return [ids.index(game.id) for game in page.games], page.has_more

    assert listed() == (list(range(22, 2, -1)), True)
    assert listed(page=2) == listed(is_own=False) == ([2, 1, 0], False)
    assert listed(result="lost") == listed(binh, result="won") == ([1], False)
    assert listed(kind="rated") == ([1, 0], False)
    assert listed(game="xiangqi") == listed(kind="computer") == ([], False)
    assert sum(results.by_side(an.id)["chess"].values(), Tally()) == Tally(22, 0, 1)
    page = app.test_client().get(f"/players/{an.id}").text
    assert "<polyline" in page
    assert [game_id for game_id in ids if game_id in page] == ids[:3]


def test_a_deleted_account_is_not_seated_in_a_rated_rematch(players):
    game_id = begin(players, rated=True)
    for command in (Resign(), Offer("rematch")):
        service.act(game_id, players[0], command, 0)
    moderation.delete(players[0])
    with refused("no-rematch"):
        service.act(game_id, players[1], Offer("rematch"), 0)


def test_deleting_an_account_dodges_no_loss_and_leaves_it_no_rating(players):
    begin(players, rated=True)
    moderation.delete(players[0])
    (winner,) = ratings.leaders("chess", 0)
    assert (winner.user_id, winner.games) == (players[1].id, 1)


def test_a_banned_account_is_off_the_leaderboard(players):
    service.act(begin(players, rated=True), players[0], Resign(), 0)
    moderation.set_banned(players[1], is_banned=True)
    assert [each.user_id for each in ratings.leaders("chess", 0)] == [players[0].id]


def test_those_who_have_long_been_idle_do_not_crowd_out_a_settled_rating(players, monkeypatch):
    monkeypatch.setattr(ratings, "_LEADERS", 1)
    same = {"game": "chess", "deviation": 60, "volatility": 0.06, "games": 50}
    with database.write() as connection:
        for user, value, at in zip(players, (1600, 1550), (0, 1000 * DAY), strict=True):
            row = {"user_id": user.id, "value": value, "played_at": at}
            connection.execute(table.insert(), same | row)
    assert [each.name for each in ratings.leaders("chess", 1000 * DAY)] == ["Bình"]
