"""Each feature, with its people on two servers that share PostgreSQL and Redis."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from tests import services
from tests.kyquan.homework_surface import POSITION, TURN
from tests.kyquan.library_support import pgn
from tests.support import CHESS, assert_no_traceback
from tools.server import Server, wait_until

PASSWORD = "long enough"


@pytest.fixture(scope="module")
def both(tmp_path_factory, postgres):
    with ExitStack() as stack:
        redis = stack.enter_context(services.redis(tmp_path_factory.mktemp("redis")))
        environment = {
            "KYQUAN_DATABASE_URL": postgres.new_database(),
            "KYQUAN_REDIS_URL": f"redis://127.0.0.1:{redis.port}",
            "KYQUAN_WORKERS_ONLY": "on",
        }
        servers = [Server(tmp_path_factory.mktemp("one"), environment=environment) for _ in "ab"]
        yield [stack.enter_context(each) for each in servers]
    assert_no_traceback("".join(each.log.read_text() for each in servers))


@pytest.fixture
def servers(both):
    yield both
    for each in both:
        each.disconnect_players()


def on_both(servers, name):
    """One account, with a browser on each server."""
    first, second = servers[0].player(name, PASSWORD), servers[1].player()
    second.http.cookies.update(first.http.cookies)
    return first, second


def on_each(act, people):
    with ThreadPoolExecutor() as threads:
        return list(threads.map(act, people))


def new_class(servers, teacher):
    """Its path, and a connected pupil on each server."""
    group, pupils = teacher.post("classes", name="5A", pupils=["An", "Bình"]), []
    for server, card in zip(servers, group["pupils"], strict=True):
        pupils.append(pupil := server.player())
        pupil.id = pupil.post("enter", key=card["code"])["id"]
        pupil.call("lobby", {})
    return f"classes/{group['id']}", pupils


def seated(game_id, players):
    """The state and the players by side, once each one's server knows that both are there."""
    state = [each.call("watch", {"id": game_id}) for each in players][-1]["state"]
    for each in players:
        each.next_event("pulse", lambda pulse: set(pulse["away_ms"].values()) == {None})
    return state, *sorted(players, key=lambda each: each.id != state["seats"]["first"]["user_id"])


def test_people_see_and_challenge_each_other_and_go_with_their_server(servers, request):
    an, binh = servers[0].player("An"), servers[1].player("Bình")

    def status():
        return {each["id"]: each["status"] for each in an.get("people/here")["people"]}.get(binh.id)

    for each in (an, binh):
        each.call("lobby", {})
    wait_until(lambda: status() == "here")
    room = an.post("games", game="chess", opponent="friend", invitee=binh.id)
    assert binh.next_event("challenge")["id"] == room["id"]
    binh.post(f"games/{room['id']}/join")
    an.next_event("challenge", lambda news: news["what"] == "accepted")
    binh.call("watch", {"id": room["id"]})
    wait_until(lambda: status() == "playing")
    servers[1].kill()
    request.addfinalizer(servers[1].start)
    wait_until(lambda: status() is None)


def test_two_who_challenge_each_other_get_one_slow_game_and_hear_their_turn(servers):
    an, binh = people = [server.player("An") for server in servers]
    terms = {"game": "chess", "opponent": "friend", "days": 3}
    rooms = on_each(lambda p: p.post("games", **terms, invitee=an.id + binh.id - p.id), people)
    (game_id,) = {each["id"] for each in rooms}
    state, first, second = seated(game_id, people)
    state = first.move(state, "e2e4")
    assert second.next_event("my-turn") == {"id": game_id}
    assert [each.get("my-turn")["ids"] for each in (first, second)] == [[], [game_id]]
    assert second.move(state, "e7e5")["move_by"] >= state["move_by"]


def test_a_lesson_and_its_homework(servers):
    teacher = on_both(servers, "Cô Lan")
    path, pupils = new_class(servers, teacher[0])
    for desk in teacher:
        wait_until(lambda desk=desk: all(p["here"] for p in desk.get(f"{path}/lesson")["pupils"]))
    teacher[0].post(f"{path}/board", game="chess", fen=CHESS.start_fen, asking=True)
    for pupil in pupils:
        question = pupil.next_event("class-board")["board"]["question"]
        pupil.post("class/answer", question=question, move="e2e4")
    assert teacher[1].get(f"{path}/answers")["answers"][0]["pupils"] == ["An", "Bình"]

    terms = {"game": "chess", "pupils": [each.id for each in pupils]}
    presses = on_each(lambda desk: desk.post(f"{path}/pair", **terms), teacher)
    assert {each.get("error") for each in presses} == {None, "nobody-to-pair"}
    (board,) = teacher[1].post(f"{path}/end-games")["boards"]
    assert board["status"] == "over"

    homework = teacher[0].post(f"{path}/homework", game="chess", tasks=[POSITION])["id"]
    pupils[1].next_event("homework", lambda _news: True)
    on_each(lambda pupil: pupil.post(f"homework/{homework}/1", **TURN), pupils * 2)
    assert [each["stars"] for each in teacher[1].get(f"{path}/progress")["pupils"]] == [3, 3]

    teacher[1].post(f"{path}/delete", name="5A")
    pupils[0].next_event("disconnect")


def test_a_class_arena_in_co_up_pairs_once_and_keeps_its_secrets(servers):
    teacher = on_both(servers, "Thầy Nam")
    path, pupils = new_class(servers, teacher[0])
    terms = {"game": "jieqi", "pupils": [each.id for each in pupils]}
    arena = f"arenas/{teacher[0].post(f'{path}/arena', **terms)['id']}"
    on_each(lambda desk: desk.post(f"{arena}/start"), teacher)
    (board,) = wait_until(lambda: teacher[1].get(arena)["boards"])
    state, taker, other = seated(board["game_id"], pupils)
    state = taker.move(state, "b2b9")
    (move,) = state["moves"]
    assert len(move) == 6
    assert other.next_event("state", lambda news: news["plies"] == 1)["moves"] == [move[:5]]
    assert [each["last_move"] for each in teacher[1].get(f"{path}/lesson")["boards"]] == [move[:5]]
    other.post(f"{arena}/pause")
    assert other.act(state, "resign")["state"]["moves"] == [move]
    for desk in teacher:
        rows = desk.get(arena)["standings"]
        assert [(row["user_id"], row["points"]) for row in rows] == [(taker.id, 2), (other.id, 0)]


def test_a_championships_sections_take_their_results_on_both_servers_at_once(servers):
    desks = on_both(servers, "Arbiter")
    sections = [{"name": sex, "sex": sex} for sex in ("male", "female")]
    players = [{"name": f"P{n}", "sex": sections[n % 2]["sex"]} for n in range(4)]
    terms = {"game": "xiangqi", "system": "round-robin", "sections": sections, "players": players}
    path = f"tournaments/{desks[0].post('tournaments', name='Cup', **terms)['id']}"
    on_each(lambda desk: desk.post(f"{path}/rounds", round=1), desks)
    ruling = {"round": 1, "board": 1, "result": "1-0"}
    on_each(lambda at: desks[at].post(f"{path}/results", **ruling, section=at + 1), (0, 1))
    one, other = (desk.get(path) for desk in desks)
    assert one == other
    assert (one["status"], [each["result"] for each in one["rounds"][0]]) == ("over", ["1-0"] * 2)


def test_a_file_that_is_sent_to_both_servers_is_imported_once(servers):
    desks = on_both(servers, "Coach")
    file = "".join(pgn("1. e4 e5", Event=f"Game {number}") for number in range(20))
    on_each(lambda d: d.http.post(f"{d.url}/api/records?background=true&name=a", file), desks)
    wait_until(lambda: {each["state"] for each in desks[1].get("imports")["imports"]} == {"done"})
    assert sorted(each["added"] for each in desks[0].get("imports")["imports"]) == [0, 20]
    for desk in desks:
        assert [each["first"] for each in desk.get("explorer?game=chess")["moves"]] == [20]


def test_a_device_link_opens_and_ends_on_the_other_server(servers):
    laptop, phone = servers[0].player("An"), servers[1].player()
    code = laptop.post("device-link")["code"]
    assert phone.post("device-link/enter", code=code)["id"] == laptop.id
    phone.call("lobby", {})
    laptop.post("device-link/revoke")
    phone.next_event("disconnect")
    assert phone.post("device-link/enter", code=code)["error"] == "unknown-link"


def test_a_host_runs_both_servers_from_either(servers):
    command = [sys.executable, "-m", "kyquan", "host", f"--data-dir={servers[0].folder / 'data'}"]
    link = subprocess.check_output(command, env=servers[0].environment, text=True)
    desks, rude = [each.player() for each in servers], servers[1].player("Rude")
    tries = on_each(lambda desk: desk.post("host/enter", secret=link.split("#")[1].strip()), desks)
    assert {each.get("error") for each in tries} == {None, "host-link-used"}
    winner, loser = desks[::-1] if "error" in tries[0] else desks
    loser.http.cookies.update(winner.http.cookies)

    desks[0].post("host/site", name="Câu lạc bộ")
    assert desks[1].get("host")["site_name"] == "Câu lạc bộ"
    game_id = rude.post("games", game="chess", opponent="self")["id"]
    rude.call("watch", {"id": game_id})
    message = rude.post(f"games/{game_id}/chat", text="Boo")
    desks[0].post(f"host/messages/{message['id']}/delete")
    assert rude.next_event("chat-removed") == {"id": message["id"]}
    desks[0].post(f"host/people/{rude.id}/ban", on=True)
    rude.next_event("disconnect")
    backup = desks[0].post("host/backups")["name"]
    assert desks[0].post(f"host/backups/{backup}/restore")["error"] == "cannot-restore"
    assert desks[0].post("host/stop")["error"] == "cannot-stop"
