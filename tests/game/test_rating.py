import pytest

from game.rating import Rating


def test_the_worked_example_in_glickmans_paper():
    games = [(Rating(1400, 30), 1), (Rating(1550, 100), 0), (Rating(1700, 300), 0)]
    after = Rating(1500, 200, 0.06).after_playing(games)
    assert after.value == pytest.approx(1464.06, abs=0.01)
    assert after.deviation == pytest.approx(151.52, abs=0.01)
    assert after.volatility == pytest.approx(0.05999, abs=0.00001)


def test_games_settle_a_rating_and_idleness_unsettles_it():
    rating = Rating()
    assert rating.is_provisional
    for points in [1, 0] * 10:
        rating = rating.after_playing([(Rating(1500, 60), points)])
    assert not rating.is_provisional
    assert rating.after_idling(100).is_provisional
    assert rating.after_idling(10**6) == Rating(rating.value, 350, rating.volatility)
