"""Each quota lets real use through, and refuses what lies past it."""

import json
import socket
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
import websocket
from msgspec.structs import replace

from game.match import moving
from game.match.commands import Move
from game.match.match import Seat
from game.match.opening import open_match
from game.match.pair import Pair
from game.rules import Side
from kyquan.accounts import connections
from kyquan.factory import create_app
from kyquan.play import new_game
from kyquan.realtime import sockets
from kyquan.settings import Settings
from tests.support import assert_no_traceback
from tools.server import Server, wait_until


def connect(server, player):
    """A socket, and the server's answer to it."""
    wire = websocket.create_connection(
        f"ws://127.0.0.1:{server.port}/socket.io/?EIO=4&transport=websocket",
        cookie=f"kyquan={player.http.cookies['kyquan']}",
        timeout=20,
    )
    wire.recv()
    wire.send("40")
    return wire, json.loads(wire.recv()[2:])


def test_sockets_for_one_person(server):
    player = server.player("An")
    opened = [connect(server, player) for _ in range(connections.MOST_FOR_A_PERSON + 1)]
    assert all("sid" in answer for _, answer in opened[:-1])
    assert opened[-1][1]["data"]["error"] == "too-many-sockets"
    assert server.player("Classmate").call("lobby", {})["ok"]
    for wire, _ in opened:
        wire.abort()
    wait_until(lambda: "sid" in connect(server, player)[1])


def test_a_flood_of_events_is_refused_on_its_own_socket(server):
    player = server.player("An")
    wire, _ = connect(server, player)
    errors = []
    while "too-often" not in errors and len(errors) < 5 * sockets.EVENTS_AT_ONCE:
        for _ in range(100):
            wire.send('421["act",{}]')
        replies = (wire.recv() for _ in range(100))
        errors += [json.loads(reply[3:])[0]["error"] for reply in replies if reply != "2"]
    assert errors.index("too-often") >= sockets.EVENTS_AT_ONCE
    assert player.call("lobby", {})["ok"]
    wire.abort()


@pytest.mark.parametrize(("has_limits", "error"), [(True, "too-many-games"), (False, None)])
def test_unfinished_games_for_one_person(tmp_path, has_limits, error):
    client = create_app(Settings(tmp_path, has_rate_limits=has_limits)).test_client()
    client.post("/api/guest", json={"name": "An"})
    errors = [
        client.post("/api/games", json={"game": "chess", "opponent": "friend"}).json.get("error")
        for _ in range(new_game.MOST_UNFINISHED + 1)
    ]
    assert errors == [None] * new_game.MOST_UNFINISHED + [error]


def test_a_game_is_drawn_at_the_most_plies(rules):
    match = open_match(rules, Pair(Seat(1), Seat(2)), 0)
    match = replace(match, line=replace(match.line, moves=("",) * (moving.MAX_PLIES - 2)))
    outcomes = []
    for side in Side:
        move = rules.parse_fen(match.line.fen).legal_moves[0]
        match = moving.move(rules, match, side, Move(match.step, move), 0)
        outcomes.append(match.outcome and (match.outcome.reason, match.outcome.result))
    assert outcomes == [None, ("too-long", "1/2-1/2")]


def test_people_take_turns_at_level_ten(server):
    options = {"game": "xiangqi", "opponent": "computer", "side": "second", "level": 10}
    options |= {"handicap": {"name": "horse"}, "clock": {"initial": 20}}
    greedy, modest = server.player("An"), server.player("Bình")
    many = [greedy.post("games", **options) for _ in range(8)]
    one = modest.post("games", **options)
    wait_until(lambda: modest.get(f"games/{one['id']}")["moves"])
    assert [greedy.act(each, "abort")["state"]["plies"] for each in many].count(0) >= 4


@pytest.mark.usefixtures("compiled_engines")
def test_a_connection_that_says_nothing_or_never_finishes_is_closed(tmp_path):
    impatient = (
        "from gevent import monkey; monkey.patch_all(); from kyquan.cli import launcher;"
        " from kyquan.cli.main import main;"
        " launcher.SILENT_SECONDS = 0.5; main()"
    )
    upgrade = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
    upgrade += "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n"
    beginnings = [
        "",
        "GET / HT",
        "GET / HTTP/1.1\r\nHost: a\r\n",
        "GET /healthz HTTP/1.1\r\nHost: a\r\n\r\n",
        "POST /api/guest HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\n\r\n{",
        f"GET /socket.io/?EIO=4&transport=websocket HTTP/1.1\r\nHost: a\r\n{upgrade}\r\n",
    ]
    with Server(tmp_path, [sys.executable, "-c", impatient]) as server:
        wires = [socket.create_connection(("127.0.0.1", server.port), 15) for _ in beginnings]
        for wire, text in zip(wires, beginnings, strict=True):
            wire.sendall(text.encode())
        for wire in wires:
            with wire, wire.makefile("rb") as replies:
                replies.read()  # to the end, or else it times out
    assert_no_traceback(server.log.read_text())


def test_a_class_registers_together_on_two_threads(own_server):
    process = psutil.Process(own_server.process.pid)
    own_server.await_engines()
    before = process.num_threads()
    with ThreadPoolExecutor(40) as phones:
        pupils = phones.map(
            lambda number: own_server.player(f"P{number}", "long enough"), range(40)
        )
        assert len({pupil.id for pupil in pupils}) == 40
    assert process.num_threads() <= before + 3  # the third is the checkpoints'
