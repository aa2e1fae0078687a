"""Playing the real engine through a real server."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from game.openings import sound_moves
from kyquan.computer import machine
from tests.support import GAMES
from tools.environment import ROOT
from tools.server import wait_until


def challenge(server, game, **options):
    player = server.player("An")
    state = player.post("games", game=game, opponent="computer", **options)
    return player, player.call("watch", {"id": state["id"]})["state"]


def reply_to(player, state):
    """The state once the computer has moved, or the game has ended."""
    if state["outcome"]:
        return state
    return player.next_event("state", lambda new: new["step"] > state["step"])


def test_the_computer_wins_a_whole_game_on_the_clock(server, game):
    player, state = challenge(
        server, game, level=10, clock={"initial": 600, "opponent_initial": 15}
    )
    while not state["outcome"]:
        state = reply_to(player, player.move(state, state["legal"][-1]))
    assert state["outcome"]["result"] == "0-1"
    assert state["outcome"]["reason"] != "timeout"


def test_the_computer_opens_and_varies(server, game):
    player = server.player("An")
    options = {"game": game, "opponent": "computer", "side": "second", "level": 9}
    paths = [f"games/{player.post('games', **options)['id']}" for _ in range(16)]
    openings = {wait_until(lambda path=path: player.get(path)["moves"])[0] for path in paths}
    assert len(openings) > 1
    assert openings <= set(sound_moves(game, GAMES[game].start_fen))
    assert len(server.engines()) <= 2 * machine.cores() + len(GAMES)


@pytest.mark.parametrize(("giver", "outcome"), [("me", None), ("opponent", "agreement")])
def test_the_computer_takes_a_draw_only_when_worse(server, giver, outcome):
    player, state = challenge(server, "chess", handicap={"name": "queen", "giver": giver})
    player.act(state, "offer", what="draw")
    answered = player.next_event("state", lambda new: not new["offers"])
    assert (answered["outcome"] and answered["outcome"]["reason"]) == outcome


def test_a_weak_level_does_not_wait_for_level_ten(server):
    player = server.player("An")
    options = {"game": "chess", "opponent": "computer", "side": "second"}
    options["handicap"] = {"name": "pawn"}  # out of the book, so that each has to search
    *slow, quick = (
        f"games/{player.post('games', level=level, **options)['id']}" for level in (10, 10, 10, 1)
    )
    wait_until(lambda: player.get(quick)["moves"])
    assert player.get(slow[-1])["moves"] == []
    assert wait_until(lambda: player.get(slow[-1])["moves"])


def test_a_hint_is_a_good_move_and_only_against_the_computer(server):
    player, state = challenge(server, "chess", fen="6k1/5ppp/8/8/8/8/8/R3K3 w")
    assert player.post(f"games/{state['id']}/hint") == {"step": 0, "move": "a1a8"}
    assert server.player("Chi").post(f"games/{state['id']}/hint")["error"] == "no-hint"
    other = player.post("games", game="chess", opponent="self")
    assert player.post(f"games/{other['id']}/hint")["error"] == "no-hint"


def test_a_whole_class_gets_hints_from_only_the_engine_that_it_needs(own_server):
    assert own_server.engines() == []
    pupils = [challenge(own_server, "chess", fen="6k1/5ppp/8/8/8/8/8/R3K3 w") for _ in range(30)]
    with ThreadPoolExecutor(30) as phones:
        hints = list(phones.map(lambda each: each[0].post(f"games/{each[1]['id']}/hint"), pupils))
    assert hints == [{"step": 0, "move": "a1a8"}] * 30
    assert {engine.cmdline()[-1] for engine in own_server.engines()} == {"chess"}


def test_the_manuals_bot_plays_a_whole_game(server):
    manual = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    bot = manual.partition("```python")[2].partition("```")[0]
    printed = subprocess.check_output([sys.executable, "-c", bot, server.url], timeout=120)
    assert b"'result': '0-1'" in printed


def test_no_road_leads_an_engine_to_the_position_of_a_rated_game(server):
    moves = ["a2a3", "a7a6", "h2h3", "h7h6", "b2b3", "b7b6", "g2g3", "g7g6", "c2c3", "c7c6"]
    players = [server.player(f"Rated {side}", "long enough") for side in ("White", "Black")]
    live = players[0].post("games", game="chess", opponent="friend", rated=True)
    live = players[1].post(f"games/{live['id']}/join")
    cheat, terms = server.player("Cheat"), {"game": "chess", "opponent": "computer", "level": 10}
    for ply, move in enumerate(moves):
        earlier, live = live["fen"], players[ply % 2].move(live, move)
        assert cheat.post("games", fen=live["fen"], **terms)["error"] == "position-in-play"

    copied = cheat.move(cheat.post("games", fen=earlier, side="second", **terms), moves[-1])
    over = cheat.move(cheat.post("games", game="chess", opponent="self", fen=earlier), moves[-1])
    cheat.act(over, "resign")
    cheat.post(f"games/{over['id']}/review")

    # What was asked later is served meanwhile.
    other = cheat.move(cheat.post("games", fen=earlier, side="second", **terms), "d7d6")
    wait_until(lambda: cheat.get(f"games/{other['id']}")["plies"] == 2)
    cheat.act(other, "resign")
    cheat.post(f"games/{other['id']}/review")
    wait_until(lambda: cheat.get(f"games/{other['id']}/review")["done"], 120)
    assert cheat.get(f"games/{copied['id']}")["plies"] == 1
    assert cheat.get(f"games/{over['id']}/review")["percent"] == 0
    assert cheat.get(f"games/{copied['id']}/computer") == {"held": True}
    wait_until(lambda: cheat.get(f"games/{over['id']}/review").get("held"))

    players[0].act(live, "resign")
    wait_until(lambda: cheat.get(f"games/{copied['id']}")["plies"] == 2)
    wait_until(lambda: cheat.get(f"games/{over['id']}/review")["done"], 120)
