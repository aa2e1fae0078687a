"""A variant with nothing but rules, in which nobody sees the other side's knights."""

from dataclasses import replace

import msgspec
import pytest

from game.catalog import GAMES, VARIANTS
from game.rules import Side
from game.variant import Variant
from tests.support import CHESS


def knights_as_bishops(line, side):
    hidden = {Side.FIRST: "n", Side.SECOND: "N", None: "nN"}[side]
    masks = {ord(each): each.replace("n", "b").replace("N", "B") for each in hidden}
    recent = tuple(visit._replace(fen=visit.fen.translate(masks)) for visit in line.recent)
    return msgspec.structs.replace(line, start_fen=line.start_fen.translate(masks), recent=recent)


@pytest.fixture
def table(app, monkeypatch):
    rules = replace(CHESS, name="masked")
    monkeypatch.setitem(VARIANTS, "masked", Variant(rules, "chess", as_seen=knights_as_bishops))
    monkeypatch.setitem(GAMES, "masked", rules)
    clients = [app.test_client() for _ in range(3)]
    for client in clients[:2]:
        client.post("/api/guest", json={"name": "An"})
    terms = {"game": "masked", "opponent": "friend", "public": True}
    game_id = clients[0].post("/api/games", json=terms).json["id"]
    clients[1].post(f"/api/games/{game_id}/join")
    sockets = [
        app.extensions["kyquan"].sockets.test_client(app, flask_test_client=each)
        for each in clients
    ]
    for socket in sockets:
        socket.emit("watch", {"id": game_id}, callback=True)
    return game_id, clients, sockets


def heard(socket, event):
    return [each["args"][0] for each in socket.get_received() if each["name"] == event]


def knights_in(text):
    return "n" * ("rnbqk" in text) + "N" * ("RNBQK" in text)


def test_each_viewer_is_sent_only_what_they_may_know(table):
    game_id, clients, sockets = table
    move = {"id": game_id, "type": "move", "step": 0, "move": "e2e4"}
    assert knights_in(str(sockets[0].emit("act", move, callback=True))) == "N"
    assert [knights_in(str(heard(each, "state")[-1])) for each in sockets] == ["N", "n", ""]
    for path in (
        f"/api/games/{game_id}",
        f"/g/{game_id}",
        f"/g/{game_id}/pgn",
        f"/analysis?id={game_id}",
    ):
        assert [knights_in(each.get(path).text) for each in clients] == ["N", "n", ""], path
    assert [knights_in(each.get("/api/my-games").text) for each in clients] == ["N", "n", ""]
    assert knights_in(str(sockets[0].emit("lobby", callback=True)["games"][0])) == ""

    sockets[0].emit("act", {"id": game_id, "type": "abort"})
    assert knights_in(clients[2].get(f"/api/games/{game_id}").text) == "nN"


def test_it_has_only_what_it_says(table):
    client = table[1][0]
    asked = client.post("/api/games", json={"game": "masked", "opponent": "computer"})
    assert asked.json["error"] == "no-engine"
    statuses = [
        client.get(path).status_code for path in ("/", "/games", "/puzzles/masked", "/rules/masked")
    ]
    assert statuses == [200, 200, 404, 404]


def test_a_person_hears_on_every_device_that_their_game_has_ended(app, table):
    game_id, clients, sockets = table
    laptop = app.extensions["kyquan"].sockets.test_client(app, flask_test_client=clients[1])
    sockets[0].emit("act", {"id": game_id, "type": "abort"})
    assert [heard(each, "my-games") for each in (*sockets, laptop)] == [[{"id": game_id}]] * 2 + [
        [],
        [{"id": game_id}],
    ]
