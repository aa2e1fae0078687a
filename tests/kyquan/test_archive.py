import io
import json
import shutil

import chess.pgn
import pytest
from click.testing import CliRunner

from game.match.commands import Move, Resign
from kyquan.accounts import users
from kyquan.archive import quota
from kyquan.cli.main import main
from kyquan.db import database
from kyquan.play import service
from kyquan.play.new_game import ClockRequest, GameRequest, create
from kyquan.web import rate_limits

FILE = '[White "<i>An</i>"]\n1. e4 {<b>best</b>} e5 1-0\n\n[Red "Bình"]\n1. P2-5 M8.6 *\n'


def signed_in(app, route="guest", name="An"):
    client = app.test_client()
    client.post(f"/api/{route}", json={"name": name, "password": "long enough"})
    return client


def upload(client, data):
    return client.post("/api/records", data=data)


def news(client, data):
    return upload(client, data).json


def test_an_import_reports_its_problems_and_adds_nothing_twice(app):
    client = signed_in(app)
    report = news(client, FILE)
    assert (report["added"], report["percent"], report["path"]) == (2, 100, "/r/2")
    assert report["messages"] == ["Game 2, move 1... M8.6: No piece can make that move."]
    assert (again := news(client, FILE)) | {"added": 0, "known": 2} == again
    for path in ("/records", "/r/1", "/r/1/sheet"):
        page = client.get(path).text
        assert "&lt;i&gt;An" in page
        assert "<i>" not in page
        assert "<b>" not in page


def test_an_upload_must_come_from_this_site_and_has_a_limit_of_its_own(app):
    client, foreign = signed_in(app), {"Origin": "http://elsewhere.example"}
    assert client.post("/api/records", data=FILE, headers=foreign).status_code == 403
    assert news(client, "\n" * 100_000 + "1. e4")["added"] == 1
    assert upload(client, bytes(50_000_001)).status_code == 413


def test_records_are_the_importers_own_and_follow_a_guest_to_their_account(app):
    account, guest = signed_in(app, "register", "Bình"), signed_in(app)
    news(account, "1. d4")
    news(guest, "1. d4")
    path = news(guest, "1. c4")["path"]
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


def test_an_export_has_the_visitors_date_and_is_never_an_empty_file(app):
    client = signed_in(app)
    assert "All as PGN" not in client.get("/games").text
    assert client.get("/games.pgn").status_code == 204
    assert "no game to download" in client.get("/games.pgn", headers={"Accept": "text/html"}).text
    with app.app_context():
        game_id = create(users.find(1), GameRequest("chess", "self"), 23 * 3_600_000)
        service.act(game_id, users.find(1), Move(0, "g1f3"), 0)
    assert "All as PGN" in client.get("/games").text
    client.set_cookie("language", "vi")
    for zone, day in (("Asia/Ho_Chi_Minh", "1970.01.02"), ("UTC", "1970.01.01"), ("../x", "1970")):
        client.set_cookie("zone", zone)
        text = client.get("/games.pgn").text
        assert (f'[Date "{day}' in text, "1. Nf3" in text) == (True, True)


def test_ones_own_export_adds_nothing_unless_something_was_added_to_it(app):
    client = signed_in(app)
    news(client, FILE + "{Before} 1. d4 $1 {A line,\nand another} ({Or} 1. c4) d5 *")
    ply = {"move": "e2e4", "comment_before": "First", "comment": 'a } b\n\n% c\n[Event "d"]'}
    analysis = {"game": "chess", "start_fen": chess.STARTING_FEN, "plies": [ply]}
    client.post("/api/analysis/save", json=analysis)
    game_id = client.post("/api/games", json={"game": "xiangqi", "opponent": "self"}).json["id"]
    with app.app_context():
        service.act(game_id, users.find(1), Move(0, "h2e2"), 0)
    for notation in ("san", "vietnamese", "chinese"):
        last = news(client, client.get(f"/games.pgn?notation={notation}").data)
        assert (last["added"], last["known"], last["problems"]) == (0, 5, 0)
    exported = client.get(f"/g/{game_id}/pgn").text
    assert news(client, exported.replace("C2=5", "C2=5 {Mine}"))["added"] == 1
    other = signed_in(app, name="Bình")
    assert news(other, client.get("/games.pgn").data)["added"] == 6
    assert "{ A line,\nand another }" in other.get("/games.pgn").text


def annotated(count, size):
    return "".join(f"1. e4 {{{number} {'x' * size}}} 1-0\n" for number in range(count))


def test_a_quota_stops_an_import_and_deleting_or_registering_makes_room(app, monkeypatch):
    monkeypatch.setattr(quota, "GUEST_MB", 1)
    client = signed_in(app)
    last = news(client, annotated(20, 90_000))
    assert (last["added"], last["state"]) == (11, "stopped")
    assert "1 MB that a guest may keep" in last["messages"][0]

    def save(size):
        ply = {"move": "d2d4", "comment": "y" * size}
        record = {"game": "chess", "start_fen": chess.STARTING_FEN, "plies": [ply]}
        return client.post("/api/analysis/save", json=record).json.get("error")

    assert (save(90_000), save(100_001)) == ("guest-records-full", "comment-too-long")
    client.post("/api/records/delete", json={"ids": [1]})
    assert (save(90_000), save(90_001)) == (None, "guest-records-full")
    client.post("/api/register", json={"name": "An", "password": "long enough"})
    assert save(90_001) is None


@pytest.mark.parametrize("app", ["sqlite"], indirect=True)
def test_a_new_name_brings_no_new_quota(app):
    with app.app_context():
        rate_limits.spend("stored-by-guests", "127.0.0.1", cost=99_900_000)
    assert news(signed_in(app), annotated(1, 60_000))["added"] == 1
    assert "your network" in news(signed_in(app), annotated(1, 60_000))["messages"][0]
    assert news(signed_in(app, "register"), annotated(1, 60_000))["added"] == 1


@pytest.mark.parametrize("app", ["sqlite"], indirect=True)
def test_the_last_of_the_disk_is_kept_for_games(app, tmp_path, monkeypatch):
    client = signed_in(app, "register")
    monkeypatch.setattr(database, "RESERVED_BYTES", shutil.disk_usage(tmp_path).total)
    assert "disk is nearly full" in upload(client, FILE).text
    record = {"game": "chess", "start_fen": chess.STARTING_FEN, "plies": []}
    assert client.post("/api/analysis/save", json=record).json["error"] == "disk-nearly-full"
    assert client.post("/api/games", json={"game": "chess", "opponent": "self"}).status_code == 200


def test_convert(tmp_path):
    (tmp_path / "games.txt").write_bytes(FILE.encode("utf-16"))
    done = CliRunner().invoke(main, ["convert", str(tmp_path / "games.txt"), "--to", "json"])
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

    done = CliRunner().invoke(main, ["convert", "-", "--notation", "chinese"], input="C2=5")
    assert (done.exit_code, done.stdout.splitlines()[-2]) == (0, "1. 炮二平五 *")
