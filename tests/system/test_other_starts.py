"""Chess960 and odds of moves on a running server: games, the computer, reviews and events."""

import chess
import pytest

from game.rules import PASS
from tests.support import GAMES
from tools.server import wait_until

STARTS = GAMES["chess960"].starts


def own_turn(player, state, side="first"):
    def ready():
        now = player.get(f"games/{state['id']}")
        return now if now["turn"] == side and now["plies"] else None

    return wait_until(ready, seconds=120)


def reviewed(player, state):
    assert player.act(state, "resign")["ok"]
    player.post(f"games/{state['id']}/review")

    def report():
        found = player.get(f"games/{state['id']}/review")
        assert not found["failed"]
        return found if found["done"] else None

    return wait_until(report, seconds=180)


def test_a_start_is_random_or_numbered_and_is_kept_in_a_rematch(server):
    an = server.player("An")
    drawn = [an.post("games", game="chess960", opponent="self") for _ in range(4)]
    assert len({each["start_number"] for each in drawn}) > 1
    for each in drawn:
        assert (each["fen"], each["from_position"]) == (STARTS[each["start_number"]], False)
    state = an.post("games", game="chess960", opponent="self", start=0)
    an.act(state, "resign")
    rematch = an.act(state, "offer", what="rematch")["state"]["rematch_id"]
    assert an.get(f"games/{rematch}")["fen"] == STARTS[0]
    for terms, code in [
        ({"start": 960}, "unknown-start"),
        ({"start": -1}, "unknown-start"),
        ({"start": 1, "fen": STARTS[2]}, "start-and-fen"),
        ({"start": 1, "game": "chess"}, "no-numbered-starts"),
    ]:
        assert an.post("games", **{"game": "chess960", "opponent": "self"} | terms)["error"] == code


def test_a_rated_game_has_a_random_start_and_no_help_from_the_other_engine(server):
    an, binh = (server.player(name, "a long password") for name in ("An 960", "Bình 960"))
    terms = {"game": "chess960", "opponent": "friend", "rated": True}
    assert an.post("games", **terms, start=5)["error"] == "rated-needs-random-start"
    state = binh.post(f"games/{an.post('games', **terms)['id']}/join")
    state = binh.move(an.move(state, "a2a3"), "h7h5")
    fen = state["fen"].replace("KQkq", "-")
    helper = server.player("Chi")
    assert (
        helper.post("games", game="chess", opponent="computer", fen=fen)["error"]
        == "position-in-play"
    )
    ended = binh.act(state, "resign")["state"]
    assert ended["seats"]["first"]["rating_change"] > 0


@pytest.mark.parametrize("level", [1, 10])
def test_chess960_against_the_computer_with_a_hint_and_a_review(server, level):
    an = server.player("An")
    state = an.post("games", game="chess960", opponent="computer", level=level, start=3)
    state = own_turn(an, an.move(state, "f1g1"))
    assert state["history"][1]["written"]["san"] == "O-O"
    assert chess.Board(state["fen"], chess960=True).is_valid()
    assert an.post(f"games/{state['id']}/hint")["move"] in state["legal"]
    assert len(reviewed(an, state)["moves"]) == 2


@pytest.mark.parametrize("giver", ["me", "opponent"])
def test_odds_of_moves_against_the_computer_with_a_review(server, giver):
    an, handicap = server.player("An"), {"name": "three-moves", "giver": giver}
    state = an.post("games", game="xiangqi", opponent="computer", handicap=handicap)
    if giver == "opponent":
        for move in ("e0e1", "b2b4", "b4a4"):
            assert an.post(f"games/{state['id']}/hint")["move"] in state["legal"]
            state = an.move(state, move)
    state = own_turn(an, state)
    assert state["moves"][1:4:2] == [PASS, PASS]
    state = own_turn(an, an.move(state, state["legal"][0]))
    report = reviewed(an, state)
    assert [each["loss"] for each in report["moves"][1:4:2]] == [0, 0]
    for path in (f"/g/{state['id']}/pgn", f"/g/{state['id']}/sheet", f"/analysis?id={state['id']}"):
        assert an.http.get(server.url + path).ok


def test_the_boards_of_a_round_share_the_start_that_the_pairings_show(server):
    players = [server.player(name) for name in ("An", "Bình", "Chi", "Dũng")]
    players[0] = server.player("Thầy 960", "a long password")
    clock = {"initial": 600, "increment": 0}
    event = players[0].post(
        "tournaments", name="Cup", game="chess960", clock=clock, system="round-robin"
    )
    for each in players:
        each.post(f"tournaments/{event['id']}/join")
    (boards,) = players[0].post(f"tournaments/{event['id']}/rounds")["rounds"]
    games = [players[0].get(f"games/{each['game_id']}") for each in boards]
    shown = {"number": games[0]["start_number"], "pieces": games[1]["fen"].split()[0][-8:]}
    assert [each["start"] for each in boards] == [shown, shown]
    assert games[0]["fen"] == games[1]["fen"]
