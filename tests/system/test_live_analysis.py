"""Engines' lines over a real socket: ours, other people's, and one that lies."""

import shlex
import sys

from kyquan.computer.process import EngineProcess
from tests.support import CHESS, GAMES, MATES, line_of, required_program
from tools.engines import Engine
from tools.server import Server

LIAR = """
import sys
lie = "info depth 9 score cp 5 pv e2e5\\nbestmove e2e5"
replies = {"uci": "uciok", "isready": "readyok", "go": lie}
for line in sys.stdin:
    print(replies.get(line.split()[0], ""), flush=True)
"""


def ask(player, rules, moves=(), **fields):
    return player.call(
        "analyse", {"game": rules.name, "fen": rules.start_fen, "moves": list(moves)} | fields
    )


def assert_finds_the_mate(player, rules):
    *moves, mate = MATES[rules.name]
    assert ask(player, rules, moves, ticket=7, notation="vietnamese")["ok"]

    def is_ripe(news):
        """At some depths an engine gives a line's first move alone, and timing picks the depth."""
        return news["ticket"] == 7 and news["depth"] > 4 and len(news["lines"][1]["written"]) > 1

    news = player.next_event("lines", is_ripe)
    best = news["lines"][0]
    assert (best["mate"], best["score"] > 0) == (1, len(moves) % 2 == 0)
    assert best["chance"] == (0 if len(moves) % 2 else 100)
    assert {"move": best["move"], "written": best["written"]} == {
        "move": mate,
        "written": {"chess": ["Hh4#"], "xiangqi": ["P2-5"]}[rules.name],
    }
    assert len({line["move"] for line in news["lines"]}) == 3


def test_our_engine_streams_three_lines_to_anyone(server, rules):
    visitor = server.player()
    assert_finds_the_mate(visitor, rules)
    ask(visitor, rules, ticket=8)
    first = visitor.next_event("lines", lambda news: news["ticket"] == 8)
    assert not first["done"]
    assert visitor.next_event("lines", lambda news: news["depth"] > first["depth"])["ticket"] == 8


def test_a_bad_question_is_refused_with_its_cause(server):
    visitor = server.player()
    for fields, code in [
        ({"game": "go"}, "unknown-game"),
        ({"fen": "8/8/8/8/8/8/8/8 w\ngo"}, "fen-castling"),
        ({"moves": ["e2e5"]}, "wrong-pattern"),
        ({"moves": MATES["chess"]}, "position-already-over"),
        ({"notation": "wxf"}, "unknown-notation"),
        ({"id": "nothing"}, "game-not-found"),
        ({"ticket": "x"}, "bad-request"),
    ]:
        assert ask(visitor, CHESS, **fields)["error"] == code


def test_a_rated_game_ends_the_help_and_its_end_brings_it_back(server):
    an, binh = (server.player(f"Analyst {name}", "long enough") for name in ("An", "Bình"))
    room = an.post("games", game="chess", opponent="friend", rated=True)
    assert ask(an, CHESS, deeper=True)["ok"]
    state = binh.post(f"games/{room['id']}/join")
    assert an.next_event("lines", lambda news: news["done"])["error"] == "no-help-during-play"
    assert ask(binh, GAMES["xiangqi"])["error"] == "no-help-during-play"
    assert ask(server.player(), CHESS, id=state["id"])["error"] == "position-in-play"
    assert an.act(state, "abort")["ok"]
    assert ask(an, CHESS, id=state["id"])["ok"]


def test_stockfish_and_fairy_stockfish_can_do_the_analysis(tmp_path, compiled_engines):
    engines = {
        "KYQUAN_CHESS_ENGINE": required_program("stockfish"),
        "KYQUAN_XIANGQI_ENGINE": required_program("fairy-stockfish"),
    }
    with Server(tmp_path, environment=engines) as server:
        for name in MATES:
            assert_finds_the_mate(server.player(name), GAMES[name])


def test_another_engine_analyses_without_contempt():
    rules, reports = GAMES["xiangqi"], []
    with Engine("xiangqi", "fairy-stockfish,Contempt=0") as neutral:
        expected = neutral.think(rules.start_fen, [], "depth 1").score
    engine = EngineProcess("xiangqi", [required_program("fairy-stockfish")], 0)
    try:
        engine.warm_up()
        engine.analyse(line_of(rules, "", ""), 60_000, nodes=3000, report=reports.extend)
    finally:
        engine.kill()
    assert (reports[0].depth, reports[0].score) == (1, expected)


def test_an_engines_illegal_move_is_never_shown(tmp_path, compiled_engines):
    liar = shlex.join([sys.executable, "-c", LIAR])
    with Server(tmp_path, environment={"KYQUAN_CHESS_ENGINE": liar}) as server:
        visitor = server.player()
        visitor.http.cookies["language"] = "vi"
        ask(visitor, CHESS)
        news = visitor.next_event("lines")
    assert (news["error"], news.get("lines")) == ("computer-unavailable", None)
    assert news["message"].startswith("Máy")
    assert "it gave no legal move" in server.log.read_text()
