"""The level that a player's results suggest."""

import pytest

from game.match import referee
from game.match.commands import Resign
from game.rules import Side
from kyquan.computer.levels import suggest
from kyquan.play import service, timekeeper


@pytest.mark.parametrize(
    ("results", "level"),
    [
        ([], None),
        ([(3, 1)], None),
        ([(3, 1), (3, 1), (3, 0)], 4),
        ([(3, 1), (2, 1)], None),
        ([(3, 1), (3, 0.5), (3, 1)], None),
        ([(3, 0)] * 2, None),
        ([(3, 0)] * 3, 2),
        ([(1, 0)] * 3, None),
        ([(10, 1)] * 2, None),
    ],
)
def test_a_run_of_results_suggests_the_next_level(results, level):
    assert suggest(results).level == level


def test_only_ones_own_even_games_of_that_kind_count(app):
    an, path = app.test_client(), "/api/computer/level?game="
    assert an.get(f"{path}chess").json == {"played": None, "level": None}
    assert an.get(f"{path}go").json["error"] == "unknown-game"
    an.post("/api/guest", json={"name": "An"})

    def win(**terms):
        asked = {"game": "chess", "opponent": "computer", "level": 4} | terms
        game_id = an.post("/api/games", json=asked).json["id"]
        with app.app_context():
            now = timekeeper.now()
            service.change(
                game_id, lambda g: referee.apply(g.rules, g.match, Side.SECOND, Resign(), now), now
            )
        return an.get(f"{path}chess").json["level"]

    assert win() is None
    assert win(handicap={"name": "queen", "giver": "opponent"}) is None
    assert win(fen="6k1/5ppp/8/8/8/8/8/R3K3 w") is None
    assert win(game="xiangqi") is None
    assert win(opponent="self") is None
    assert win() == 5
