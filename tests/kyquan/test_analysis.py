"""The routes of the analysis board and the editor."""

import io
import json
import re

import chess.pgn
import pytest

from game.match.commands import Move, Resign
from kyquan.accounts import users
from kyquan.analysis import guessing
from kyquan.play import fair_play, service, store
from kyquan.play.new_game import GameRequest, create
from tests.kyquan.library_support import Reader, pgn
from tests.support import CHESS, MATES, XIANGQI, refused

ANNOTATED = """[Event "Club night"]
{Hello} 1. e4! {[%clk 0:01:00] Best} c5 ({Or} 1... e5 2. Nf3 (2. f4) 2... --) 2. Nf3 1-0"""


@pytest.fixture
def client(app):
    signed_in = app.test_client()
    signed_in.post("/api/guest", json={"name": "An"})
    return signed_in


def page_data(client, path, name="record"):
    return json.loads(re.search(f'id="{name}">(.*?)</script>', client.get(path).text).group(1))


def token(client):
    return re.search(r'name="csrf_token" value="(.+?)"', client.get("/analysis").text).group(1)


def record(*moves, **fields):
    plies = [{"move": move} if isinstance(move, str) else move for move in moves]
    return {"game": "chess", "start_fen": CHESS.start_fen, "plies": plies} | fields


def move(client, rules, moves, **fields):
    asked = {"game": rules.name, "fen": rules.start_fen, "moves": moves[:-1], "move": moves[-1]}
    return client.post("/api/analysis/move", json=asked | fields).json


def examine(client, game, fen, **fields):
    return client.post("/api/analysis/position", json={"game": game, "fen": fen, **fields}).json


def test_a_move_is_answered_with_its_position_and_the_referees_word(client, rules):
    assert move(client, rules, MATES[rules.name])["position"]["outcome"]["reason"] == "checkmate"
    first = move(client, rules, MATES[rules.name][:1])
    assert MATES[rules.name][1] in first["position"]["legal"]
    text = first["position"]["written"]["vietnamese"]
    assert move(client, rules, [f" {text} "], notation="vietnamese") == first


def test_moves_are_judged_with_those_before_them(client):
    assert move(client, XIANGQI, ["b0d1"])["error"] == "horse-blocked"
    shuffle = ["g1f3", "g8f6", "f3g1", "f6g8"]
    assert move(client, CHESS, shuffle)["position"]["warning"]["result"] == "1/2-1/2"
    assert move(client, CHESS, 2 * shuffle)["position"]["outcome"]["reason"] == "repetition"


def test_a_fen_alone_finds_its_game(client, rules):
    assert page_data(client, f"/analysis?fen={rules.start_fen}")["game"] == rules.name


def test_an_imported_record_is_saved_again_as_it_was(client):
    client.post("/api/records", data=ANNOTATED)
    shown = page_data(client, "/analysis?record=1")
    assert shown == page_data(client, "/r/1")
    sent = shown | {"start_fen": shown["start"]["fen"]}
    assert client.post("/api/analysis/tree", json=sent).json == shown
    assert client.post("/api/analysis/save", json=sent).json == {"id": 1}


def test_saving_replaces_only_what_was_opened(app, client):
    def save(*moves, replacing="", by=client, copy=False):
        query = f"record=1&revision={replacing}&copy={copy}"
        return by.post(f"/api/analysis/save?{query}", json=record(*moves)).json

    assert save("e2e4") == {"id": 1}
    opened = page_data(client, "/r/1", "origin")["digest"]
    other = app.test_client()
    assert save("c2c4", replacing=opened, by=other)["error"] == "not-signed-in"
    other.post("/api/guest", json={"name": "Bình"})
    assert save("c2c4", replacing=opened, by=other) == {"id": 2}
    assert other.get("/analysis?record=1").status_code == 404

    assert save("e2e4", "e7e5", replacing=opened) == {"id": 1}
    assert save("e2e4", "c7c5", replacing=opened) == {"id": 3}  # from a tab that is out of date
    assert save("e2e4", "e7e5", replacing=opened) == {"id": 1}  # again, after a lost reply
    assert save("e2e4", "e7e5", copy=True) == {"id": 4}
    assert "1. e4 e5" in client.get("/r/1/pgn").text


def test_unsaved_work_is_exported_by_anyone(app):
    client, comment = app.test_client(), "Nước hay " * 50_000
    ply = {"move": "e2e4", "comment": comment, "glyphs": [1], "variations": [[{"move": "d2d4"}]]}
    form = {"csrf_token": token(client), "record": json.dumps(record(ply, "g8f6"))}
    game = chess.pgn.read_game(io.StringIO(client.post("/analysis/pgn", data=form).text))
    assert [each.san() for each in game.variations] == ["e4", "d4"]
    assert (game.next().nags, game.next().comments[0].split()) == ({1}, comment.split())
    assert "Mf6" in client.post("/analysis/sheet", data=form | {"notation": "vietnamese"}).text


def nested(depth):
    return {"move": "e2e4", "variations": [[nested(depth - 1)]] if depth else []}


def test_a_bad_record_is_refused_with_its_cause(client):
    for body, code in [
        (record("e2e5"), "wrong-pattern"),
        (record({"move": "e2e4", "variations": [[{"move": "e7e5"}]]}), "not-your-piece"),
        (record("e2e4", "f7f6", "d1h5", "0000"), "null-move-in-check"),
        (record(game="go"), "unknown-game"),
        (record(start_fen="8/8/8/8/8/8/8/8"), "one-king-each"),
        (record(result="won"), "bad-request"),
        (record(tags={'a"]\n[b': ""}), "bad-request"),
        (record(tags={"FEN": ""}), "bad-request"),
        (record(comment="\ud800"), "bad-request"),
        (record(nested(101)), "record-too-large"),
        (record(*["0000"] * 10_001), "record-too-large"),
        ([], "bad-request"),
    ]:
        assert client.post("/api/analysis/save", json=body).json["error"] == code
    deep = '{"plies":[' + '{"variations":[[' * 5000
    reply = client.post("/api/analysis/save", data=deep, content_type="application/json")
    assert reply.json["error"] == "record-too-large"
    assert client.post("/api/analysis/tree", json=record(nested(100))).status_code == 200


def test_a_bad_address_is_refused(client):
    for query, status in [
        ("game=go", 400),
        ("fen=8/8", 400),
        ("ply=x", 400),
        (f"record={2**70}", 400),
        ("record=7", 404),
        ("id=%00", 404),
    ]:
        assert client.get(f"/analysis?{query}").status_code == status, query
    assert client.get("/editor?fen=nonsense").status_code == 200  # it says what is wrong


def test_the_editor_is_told_what_is_wrong(client):
    assert examine(client, "chess", "8/8")["error"] == "fen-ranks"
    assert examine(client, "chess", "8/8/8/8/8/8/8/4K3")["problem"]["error"] == "one-king-each"
    stray = examine(client, "xiangqi", "3k5/9/9/9/9/9/9/9/B8/4K4")["problem"]
    assert (stray["error"], stray["square"]) == ("unreachable-point", "a1")
    mate = examine(client, "xiangqi", "3k5/9/9/9/9/9/9/9/3R5/4K4 b")
    assert (mate["outcome"]["reason"], mate["rights"], mate["passed"]) == ("checkmate", [], [])


def test_the_editor_offers_only_the_rights_that_the_pieces_allow(client):
    fen = "r3k3/8/8/3pP2p/8/8/8/4K2R w KQkq h6"
    moved = examine(client, "chess", fen)
    assert (moved["fen"].split()[2:4], moved["rights"]) == (["Kq", "-"], ["K", "q"])
    assert moved["passed"] == ["d6"]
    assert examine(client, "chess", fen, typed=True)["problem"]["error"] == "impossible-castling"


@pytest.mark.usefixtures("in_app")
@pytest.mark.parametrize("is_rated", [True, False])
def test_a_live_rated_game_is_kept_from_the_engine_whoever_asks(is_rated):
    players = [users.register(name, "long enough", None) for name in ("An", "Bình")]
    game_id = create(players[0], GameRequest("chess", "friend", rated=is_rated), 0)
    service.join(game_id, players[1], 0)
    for step, each in enumerate(
        f"{file}{ranks[0]}{file}{ranks[1]}" for file in "abcde" for ranks in ("23", "76")
    ):
        service.act(game_id, players[step % 2], Move(step, each), 0)
    *_, earlier, now = (visit.fen for visit in store.load(game_id).match.line.recent)
    asked = [(now, None), (now.replace(" 0 6", " 3 40"), None), (CHESS.start_fen, game_id)]

    def ask(fen, opened_from):
        fair_play.refuse_position(CHESS, fen)
        if opened_from:
            fair_play.refuse_game(opened_from)

    ask(earlier, None)
    if is_rated:
        for fen, opened_from in asked:
            with refused("position-in-play"):
                ask(fen, opened_from)
        service.act(game_id, players[0], Resign(), 0)
    for fen, opened_from in asked:
        ask(fen, opened_from)


def test_a_collection_is_guessed_as_far_as_it_fits_and_only_by_its_readers(app, monkeypatch):
    monkeypatch.setattr(guessing, "MOST_PLIES", 3)
    an = Reader(app, "An")
    an.upload(*map(pgn, ("1. e4 e5", "1. C2=5", "1. d4", "1. c4")))
    page = an.client.get("/guess?collection=1").text
    assert re.findall(r'"move": ?"(\w+)"', page) == ["e2e4", "e7e5", "d2d4"]
    assert "of another kind: 2" in page
    assert Reader(app, "Bình").status("/guess?collection=1") == 404
    empty = an.post("collections", name="Empty")["id"]
    assert an.status(f"/guess?collection={empty}") == an.status("/guess") == 404
