"""The public protocol, spoken to a real server over real sockets."""

import json
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support import MATES, open_wire
from tools.server import wait_until


def sit_down(server, game="chess", **options):
    an, binh = server.player("An"), server.player("Bình")
    room = an.post("games", game=game, opponent="friend", **options)
    state = binh.post(f"games/{room['id']}/join")
    for player in (an, binh):
        player.call("watch", {"id": state["id"]})
    return an, binh, state


def test_a_crowd_gets_every_state_in_order(server):
    an, binh, state = sit_down(server)
    crowd, states = [server.player() for _ in range(25)], []
    for spectator in crowd:
        spectator.call("watch", {"id": state["id"], "history": False})
    for ply, move in enumerate(MATES["chess"]):
        states.append(state := (an, binh)[ply % 2].move(state, move))
    for each in (an, binh, *crowd):
        assert [each.next_event("state") for _ in states] == states


def test_a_game_to_mate_is_seen_by_both_players_and_a_spectator(server, game):
    an, binh, state = sit_down(server, game)
    spectator = server.player()
    spectator.call("watch", {"id": state["id"]})
    for ply, move in enumerate(MATES[game]):
        state = (an, binh)[ply % 2].move(state, move)
        assert [each.next_event("state") for each in (an, binh, spectator)] == [state] * 3
    assert state["outcome"] == {
        "result": "0-1" if game == "chess" else "1-0",
        "reason": "checkmate",
    }
    assert (state["moves"], state["legal"]) == (MATES[game], [])
    assert an.act(state, "move", step=state["step"], move="a2a3")["error"] == "game-over"

    history = spectator.get(f"games/{state['id']}")["history"]
    assert len(history) == len(MATES[game]) + 1
    assert history[-1] == state["position"]


def test_a_name_changed_during_a_game_outlasts_the_next_move(server):
    an, binh, state = sit_down(server)
    state = an.move(state, "e2e4")
    an.post("guest", name="An Nhiên")
    shown = an.call("watch", {"id": state["id"]})["state"]
    assert shown["seats"]["first"]["name"] == "An Nhiên"
    assert binh.move(state, "e7e5")["seats"]["first"]["name"] == "An Nhiên"


def test_a_bad_move_gets_its_error_and_changes_nothing(server):
    an, binh, state = sit_down(server)
    before = an.get(f"games/{state['id']}")
    attempts = [
        (an, {"move": "e2e5"}, "wrong-pattern"),
        (an, {"move": "pawn up"}, "malformed-move"),
        (an, {"move": 7}, "bad-request"),
        (an, {"step": 1}, "stale-move"),
        (an, {"step": True}, "bad-request"),
        (an, {"type": "win"}, "bad-request"),
        (an, {"notation": "wxf"}, "unknown-notation"),
        (an, {"id": "nosuchgame"}, "game-not-found"),
        (binh, {}, "not-your-turn"),
        (server.player("An"), {}, "not-seated"),
        (server.player(), {}, "not-signed-in"),
    ]
    for player, changes, code in attempts:
        reply = player.act(state, "move", **{"step": 0, "move": "e2e4", **changes})
        assert (reply["ok"], reply["error"]) == (False, code)
        assert reply["message"]
    assert an.get(f"games/{state['id']}") == before


def test_every_message_is_acknowledged(server):
    an, _, state = sit_down(server, "xiangqi")
    junk = [None, True, -1, 1.5, 10**30, "", "\ud800", "\0", "x" * 16_000, [], {}, [[1]]]
    sound = {"id": state["id"], "type": "move", "step": 0, "move": "a0b1", "notation": "wxf"}
    chance = random.Random(1)
    payloads = [
        sound | {chance.choice([*sound, "think_ms"]): chance.choice(junk)} for _ in range(150)
    ]
    for payload in [*junk, (), (1, 2, 3), *payloads]:
        for event in ("act", "no-such-event"):
            assert an.call(event, payload)["error"] != "server-error", payload
        assert an.call("watch", payload).get("error") != "server-error"


def test_logging_out_ends_the_socket_and_the_seat_goes_with_the_cookie(server):
    an, _, state = sit_down(server)
    an.post("logout")
    an.next_event("disconnect")
    an.disconnect()
    assert an.act(state, "resign")["error"] == "not-signed-in"


def test_of_several_who_take_a_seat_at_once_one_gets_it(server):
    room = server.player("An").post("games", game="chess", opponent="friend")
    rivals = [server.player(f"Rival {number}") for number in range(6)]
    with ThreadPoolExecutor(len(rivals)) as threads:
        replies = list(threads.map(lambda rival: rival.post(f"games/{room['id']}/join"), rivals))
    assert sorted(reply.get("error", "") for reply in replies) == ["", *["seat-taken"] * 5]


def test_a_warning_names_the_piece(server):
    player = server.player("An")
    state = player.post(
        "games", game="xiangqi", opponent="self", fen="4k4/9/9/1c7/9/R8/9/9/9/3K5 w"
    )
    cycle, verdict = (
        ["a4b4", "b6a6", "b4a4", "a6b6"],
        {"result": "0-1", "reason": "perpetual-chase"},
    )
    for move in cycle * 2:
        state = player.move(state, move)
    assert (state["warning"], state["outcome"]) == (verdict, None)
    assert state["warning_target"] == {"piece": "c", "square": "b6"}
    for move in cycle:
        state = player.move(state, move)
    assert (state["warning"], state["outcome"]) == (None, verdict)


def test_the_room_hears_who_leaves_and_returns(server):
    an, binh, state = sit_down(server)
    binh.next_event("pulse", lambda pulse: pulse["away_ms"] == {"first": None, "second": None})
    an.disconnect()
    binh.next_event("pulse", lambda pulse: pulse["away_ms"]["first"] is not None)
    server.player().call("watch", {"id": state["id"]})
    an.call("watch", {"id": state["id"]})
    assert (
        binh.next_event("pulse", lambda pulse: pulse["away_ms"]["first"] is None)["spectators"] == 1
    )


def test_the_lobby_is_live_and_lists_only_public_games(server):
    def ids(lists, name):
        return [each["id"] for each in lists[name]]

    visitor, host = server.player(), server.player("An")
    visitor.call("lobby", {})
    hidden, room = (
        host.post("games", game="chess", opponent="friend", public=p) for p in (False, True)
    )
    lists = visitor.next_event("lobby", lambda lists: room["id"] in ids(lists, "rooms"))
    assert hidden["id"] not in ids(lists, "rooms")
    for each in (hidden, room):
        server.player("Bình").post(f"games/{each['id']}/join")
    lists = visitor.next_event("lobby", lambda lists: room["id"] in ids(lists, "games"))
    assert hidden["id"] not in ids(lists, "games")
    assert room["id"] not in ids(lists, "rooms")


class TestChat:
    def test_spectators_are_kept_apart_until_the_end(self, server):
        an, binh, state = sit_down(server)
        spectator, path = server.player("Chi"), f"games/{state['id']}/chat"
        spectator.call("watch", {"id": state["id"]})

        def read(player):
            return [message["text"] for message in player.get(path)["messages"]]

        spectator.post(path, text="Take the queen")
        an.post(path, text="Good luck")
        assert binh.next_event("chat")["text"] == "Good luck"
        assert (read(binh), read(spectator)) == (["Good luck"], ["Take the queen"])
        an.act(state, "resign")
        an.post(path, text="Well played")
        assert [spectator.next_event("chat")["text"] for _ in range(2)] == read(spectator)
        assert read(spectator) == ["Take the queen", "Well played"]
        assert read(binh) == ["Take the queen", "Good luck", "Well played"]

    @pytest.mark.parametrize(
        ("texts", "code"),
        [([" "], "chat-length"), (["x" * 301], "chat-length"), (["x"] * 13, "too-often")],
    )
    def test_is_limited(self, server, texts, code):
        an, _, state = sit_down(server)
        replies = [an.post(f"games/{state['id']}/chat", text=text) for text in texts]
        assert code in [reply.get("error") for reply in replies]


def test_a_game_goes_on_during_a_large_import(server):
    an, _, state = sit_down(server)
    importer = server.player("Chi")
    file = "".join(f'[Round "{number}"] e4 e5 Nf3 Nc6 *\n' for number in range(5000))
    key = importer.http.post(f"{server.url}/api/records?background=true", file).json()["id"]
    wait_until(lambda: importer.get(f"imports/{key}")["added"])
    an.move(state, "e2e4")
    assert importer.get(f"imports/{key}")["state"] == "running"
    wait_until(lambda: importer.get(f"imports/{key}")["state"] == "done", seconds=180)
    assert importer.get("records")["total"] == 5000


def test_every_one_of_a_crowd_sees_each_move_in_order(server):
    an, binh, state = sit_down(server)
    wires = [open_wire(server) for _ in range(25)]
    for wire in wires:
        wire.send(f'421["watch",{{"id":"{state["id"]}"}}]')
        while not wire.recv().startswith("431"):
            pass
    binh.move(an.move(state, "e2e4"), "e7e5")
    for wire in wires:
        states = (text for text in iter(wire.recv, None) if text.startswith('42["state"'))
        assert [json.loads(next(states)[2:])[1]["plies"] for _ in range(2)] == [1, 2]
        wire.abort()


def test_changing_the_password_ends_the_sockets_of_other_browsers(server):
    laptop, phone = server.player("Changer", "long enough"), server.player()
    phone.post("login", name="Changer", password="long enough")
    phone.call("lobby", {})
    page = laptop.http.get(f"{server.url}/password").text
    token = page.partition('"csrf_token" value="')[2].partition('"')[0]
    form = {"csrf_token": token, "current": "long enough", "password": "longer still"}
    assert laptop.http.post(f"{server.url}/password", data=form).ok
    assert phone.next_event("disconnect")
