import gzip
import re
from types import SimpleNamespace

import ifaddr
import pytest
import segno

from kyquan.cli import greeting
from kyquan.factory import create_app
from kyquan.settings import Settings

MARKUP = "</script><img src=x onerror=alert(1)>"


@pytest.fixture
def client(app):
    signed_in = app.test_client()
    signed_in.post("/api/register", json={"name": MARKUP, "password": "long enough"})
    return signed_in


@pytest.fixture
def laptop_on_wifi(monkeypatch):
    interfaces = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.3.3"}
    adapters = [
        SimpleNamespace(nice_name=name, ips=[ifaddr.IP(address, 24, name)])
        for name, address in (interfaces | {"wlan0": "192.168.1.7"}).items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


def create(client, **options):
    return client.post("/api/games", json={"game": "chess", "opponent": "friend", **options})


@pytest.mark.parametrize("language", ["en", "vi"])
def test_every_page_has_a_policy_and_shows_names_as_text(app, client, language):
    game_id = create(client, public=True).json["id"]
    paths = [
        "/",
        "/games",
        "/players/1",
        "/leaderboard",
        "/about",
        "/records",
        "/login",
        "/register",
    ]
    for visitor in (client, app.test_client()):
        for path in [*paths, "/password", f"/g/{game_id}", "/g/nosuchgame", "/nowhere"]:
            page = visitor.get(path, headers={"Accept-Language": language}, follow_redirects=True)
            assert page.status_code == (404 if path.endswith(("game", "where")) else 200), path
            assert f'<html lang="{language}">' in page.text
            assert "default-src 'self'" in page.headers["Content-Security-Policy"]
            assert "<img src=x" not in page.text


@pytest.mark.parametrize(
    ("header", "cookie", "language"),
    [
        ("vi-VN,vi;q=0.9,en;q=0.8", None, "vi"),
        ("en-US,vi;q=0.5", None, "en"),
        ("fr,vi-VN;q=0.5", None, "vi"),
        ("fr", "xx", "en"),
        ("en", "vi", "vi"),
    ],
)
def test_the_language_is_the_chosen_one_or_the_browsers(app, header, cookie, language):
    client = app.test_client()
    if cookie:
        client.set_cookie("language", cookie)
    message = client.get("/api/games/none", headers={"Accept-Language": header}).json["message"]
    assert message == {"en": "There is no such game.", "vi": "Không tìm thấy ván cờ này."}[language]


def test_a_new_game(client, game):
    state = create(client, game=game).json
    assert (state["game"], state["step"], state["moves"]) == (game, 0, [])
    assert (state["outcome"], state["warning"], state["seats"]["second"]) == (None, None, None)
    assert len(state["legal"]) == {"chess": 20, "xiangqi": 44}[game]


def test_times_and_odds_follow_the_openers_side(client):
    clock = {"initial": 15, "increment": 2, "opponent_initial": 300, "move_cap": 30}
    state = create(client, side="second", clock=clock, handicap={"name": "rook"}).json
    assert state["times"]["left_ms"] == {"first": 300_000, "second": 15_000}
    assert state["fen"] == "1nbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQk - 0 1"


@pytest.mark.parametrize(
    ("options", "status", "code"),
    [
        ({"game": "go"}, 400, "unknown-game"),
        ({"opponent": "cat"}, 400, "bad-request"),
        ({"level": 11}, 400, "bad-request"),
        ({"clock": {"initial": 14}}, 400, "bad-request"),
        ({"clock": {"initial": float("nan")}}, 400, "bad-request"),
        ({"fen": "8/8/8/8/8/8/8/8"}, 400, "one-king-each"),
        ({"rated": True, "opponent": "computer"}, 403, "rated-needs-accounts"),
    ],
)
def test_games_that_are_refused(client, options, status, code):
    reply = create(client, **options)
    assert (reply.status_code, reply.json["error"]) == (status, code)
    assert reply.json["message"]


@pytest.mark.parametrize(
    ("request_options", "status", "code"),
    [
        (
            {"json": {"name": "An"}, "headers": {"Origin": "http://evil.test"}},
            403,
            "foreign-origin",
        ),
        ({"json": {"name": "An"}, "headers": {"Origin": "null"}}, 403, "foreign-origin"),
        ({"data": '{"name": "An"}', "content_type": "text/plain"}, 415, "not-json"),
        ({"data": "{", "content_type": "application/json"}, 415, "not-json"),
        ({"data": "[" * 60_000, "content_type": "application/json"}, 415, "not-json"),
        ({"json": {"name": "x" * 70_000}}, 413, "too-large"),
        ({"method": "GET"}, 405, "wrong-method"),
    ],
)
def test_requests_that_are_refused(app, request_options, status, code):
    reply = app.test_client().open("/api/guest", **{"method": "POST", **request_options})
    assert (reply.status_code, reply.json["error"]) == (status, code)


def test_opening_an_invitation_takes_no_seat(app, client):
    game_id, visitor = create(client, rated=True).json["id"], app.test_client()
    assert visitor.post(f"/api/games/{game_id}/join").json["error"] == "not-signed-in"
    visitor.post("/api/guest", json={"name": "Lan"})
    assert "invites you to play" in visitor.get(f"/g/{game_id}").text
    assert visitor.post(f"/api/games/{game_id}/join").json["error"] == "rated-needs-accounts"
    assert client.post(f"/api/games/{game_id}/join").json["status"] == "open"


@pytest.mark.parametrize(
    ("settings", "came_by", "link"),
    [
        ({"host": "0.0.0.0"}, "localhost:8000", "http://192.168.1.7:8000"),
        ({"host": "0.0.0.0"}, "club.test:8000", "http://club.test:8000"),
        ({"host": "127.0.0.1"}, "localhost:8000", "http://localhost:8000"),
        ({"public_url": "http://co.example"}, "localhost:8000", "http://co.example"),
    ],
)
@pytest.mark.usefixtures("laptop_on_wifi")
def test_the_link_is_one_that_others_can_open(tmp_path, settings, came_by, link):
    app = create_app(Settings(tmp_path, **settings))
    app.config["SERVER_NAME"] = came_by
    client = app.test_client()
    client.post("/api/guest", json={"name": "An"})
    game_id = create(client).json["id"]
    page = client.get(f"/g/{game_id}").text
    assert re.search(r'id="link" value="(.+?)"', page).group(1) == f"{link}/g/{game_id}"
    assert client.get(f"/g/{game_id}/qr.svg").mimetype == "image/svg+xml"


@pytest.mark.parametrize(
    ("is_behind_proxy", "site"), [(False, "http://localhost"), (True, "https://co.example")]
)
def test_forwarded_headers_count_only_behind_a_proxy(tmp_path, is_behind_proxy, site):
    client = create_app(Settings(tmp_path, is_behind_proxy=is_behind_proxy)).test_client()
    client.post("/api/guest", json={"name": "An"})
    path = f"/g/{create(client).json['id']}"
    forwarded = {"X-Forwarded-Host": "co.example", "X-Forwarded-Proto": "https"}
    assert f'value="{site}{path}"' in client.get(path, headers=forwarded).text


@pytest.mark.usefixtures("laptop_on_wifi")
def test_the_lan_address_is_printed_with_its_qr_code(tmp_path, capsys):
    segno.make_qr("http://192.168.1.7:8000").terminal(compact=True, border=2)
    code = capsys.readouterr().out
    assert greeting.announce(Settings(tmp_path, host="0.0.0.0"), 8000) == "http://localhost:8000"
    printed = capsys.readouterr().out
    assert re.findall(r"network: +(\S+)", printed)[0] == "http://192.168.1.7:8000"
    assert code in printed


def test_only_this_versions_static_files_are_cached_for_long(tmp_path):
    browser = create_app(Settings(tmp_path)).test_client()
    current = re.search(r'"(/static/v\w+/css/base.css)"', browser.get("/about").text)[1]
    assert "immutable" in browser.get(current).headers["Cache-Control"]
    for other in ("/static/css/base.css", "/static/v000000000000/css/base.css"):
        assert browser.get(other).headers["Cache-Control"] == "no-cache"
    packed = browser.get(current, headers={"Accept-Encoding": "gzip"})
    assert gzip.decompress(packed.data) == browser.get(current).data
    for path in ("../pyproject.toml", "css", "%00"):
        assert browser.get(f"/static/{path}").status_code == 404
