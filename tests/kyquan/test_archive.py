import io
import json
import re

import chess.pgn
import pytest
from click.testing import CliRunner

from game.match.commands import Move, Resign
from kyquan import cli
from kyquan.accounts import users
from kyquan.play import service
from kyquan.play.new_game import ClockRequest, GameRequest, create

FILE = '[White "<i>An</i>"]\n1. e4 {<b>best</b>} e5 1-0\n\n[Red "Bình"]\n1. P2-5 M8.6 *\n'


def signed_in(app, route="guest", name="An"):
    client = app.test_client()
    client.post(f"/api/{route}", json={"name": name, "password": "long enough"})
    return client


def upload(client, data):
    token = re.search(r'data-token="(.+?)"', client.get("/records").text).group(1)
    return client.post("/records", data=data, headers={"X-CSRFToken": token})


def news(client, data):
    return [json.loads(line) for line in upload(client, data).text.splitlines()]


def test_an_import_reports_as_it_goes_and_adds_nothing_twice(app):
    client = signed_in(app)
    first, second = news(client, FILE)
    assert (first["added"], second["added"], second["share"]) == (1, 2, 1)
    assert second["messages"] == ["Game 2, move 1... M8.6: No piece can make that move."]
    assert news(client, FILE)[-1] | {"added": 0, "known": 2} == news(client, FILE)[-1]
    for path in ("/records", f"/r/{first['id']}", f"/r/{first['id']}/sheet"):
        page = client.get(path).text
        assert "&lt;i&gt;An" in page
        assert "<i>" not in page
        assert "<b>" not in page


def test_an_upload_needs_its_token_and_has_a_limit_of_its_own(app):
    client = signed_in(app)
    assert client.post("/records", data=FILE).status_code == 400
    assert news(client, "\n" * 100_000 + "1. e4")[-1]["added"] == 1
    assert upload(client, bytes(50_000_001)).status_code == 413


def test_records_are_the_importers_own_and_follow_a_guest_to_their_account(app):
    account, guest = signed_in(app, "register", "Bình"), signed_in(app)
    news(account, "1. d4")
    news(guest, "1. d4")
    path = f"/r/{news(guest, '1. c4')[0]['id']}"
    assert [account.get(path + part).status_code for part in ("", "/pgn", "/sheet")] == [404] * 3
    guest.post("/api/login", json={"name": "Bình", "password": "long enough"})
    assert account.get("/games.pgn").text.count("[Event") == 2
    assert "1. c4" in account.get(f"{path}/pgn").text


@pytest.mark.usefixtures("in_app")
def test_a_played_game_is_exported_with_clocks_result_and_reason(app):
    an, binh = users.name_guest("An", None), users.name_guest("Bình", None)
    game_id = create(an, GameRequest("chess", "friend", clock=ClockRequest(300, 2)), 0)
    service.join(game_id, binh, 0)
    for step, move in enumerate(["e2e4", "c7c5", "g1f3"]):
        service.act(game_id, (an, binh)[step % 2], Move(step, move), 10_000 * step)
    service.act(game_id, binh, Resign(), 30_000)

    game = chess.pgn.read_game(io.StringIO(app.test_client().get(f"/g/{game_id}/pgn").text))
    expected = {"White": "An", "Black": "Bình", "Result": "1-0", "Termination": "normal"}
    expected["TerminationDetails"] = "resignation"
    expected |= {"TimeControl": "300+2", "Opening": "Sicilian Defence", "Date": "1970.01.01"}
    assert {name: game.headers[name] for name in expected} == expected
    assert [(node.san(), node.clock()) for node in game.mainline()] == [
        ("e4", 300),
        ("c5", 300),
        ("Nf3", 292),
    ]


def test_convert(tmp_path):
    (tmp_path / "games.txt").write_bytes(FILE.encode("utf-16"))
    done = CliRunner().invoke(cli.main, ["convert", str(tmp_path / "games.txt"), "--to", "json"])
    first, second = map(json.loads, done.stdout.splitlines())
    assert first == {
        "game": "chess",
        "start_fen": chess.STARTING_FEN,
        "moves": ["e2e4", "e7e5"],
        "result": "1-0",
        "tags": {"White": "<i>An</i>"},
    }
    assert (second["game"], second["moves"], second["tags"]) == (
        "xiangqi",
        ["h2e2"],
        {"Red": "Bình"},
    )
    assert (done.exit_code, done.stderr) == (
        1,
        "Game 2, move 1... M8.6: No piece can make that move.\n",
    )

    done = CliRunner().invoke(cli.main, ["convert", "-", "--notation", "chinese"], input="C2=5")
    assert (done.exit_code, done.stdout.splitlines()[-2]) == (0, "1. 炮二平五 *")
