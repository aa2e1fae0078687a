"""Two servers and a worker on PostgreSQL and Redis, behind nginx."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from kyquan.cli.main import main
from kyquan.db import datafile
from kyquan.factory import create_app
from kyquan.settings import Settings
from tests import services
from tests.support import assert_no_traceback
from tests.tls import player_over_tls
from tools.server import Server, wait_until

PASSWORD = "long enough"


@pytest.fixture(scope="module")
def site(tmp_path_factory, postgres, compiled_engines):
    folder = tmp_path_factory.mktemp("site")
    with ExitStack() as stack:
        redis = stack.enter_context(services.redis(folder))
        environment = {
            "KYQUAN_DATABASE_URL": postgres.new_database(),
            "KYQUAN_REDIS_URL": f"redis://127.0.0.1:{redis.port}",
            "KYQUAN_WORKERS_ONLY": "on",
            "KYQUAN_BEHIND_PROXY": "on",
        }
        servers = [Server(tmp_path_factory.mktemp("one"), environment=environment) for _ in "ab"]
        with ThreadPoolExecutor() as threads:  # both migrate the empty database at once
            list(threads.map(stack.enter_context, servers))
        nginx = stack.enter_context(services.nginx(folder, [each.port for each in servers]))
        yield SimpleNamespace(
            servers=servers, redis=redis, nginx=nginx, folder=folder, environment=environment
        )
    assert_no_traceback("".join(each.log.read_text() for each in servers))


def guest_on(site, server):
    """A guest whom nginx sends to a given server. That depends on their cookie."""
    while True:
        player = player_over_tls(site.nginx.port, site.folder / "fullchain.pem")
        player.post("guest", name="An")
        if player.http.get(f"{player.url}/healthz").headers["X-Upstream"] in server.url:
            return player


def hears(listener, state):
    return listener.next_event("state", lambda news: news["version"] == state["version"])


def both_use_redis(site):
    """A server listens again, and sends again, each in its own time."""
    numsub = ["redis-cli", "-p", str(site.redis.port), "pubsub", "numsub", "kyquan"]
    logs = [server.log.read_text() for server in site.servers]
    return subprocess.check_output(numsub).split()[-1] == b"2" and all(
        log.count("Redis is away") == log.count("Redis is back") for log in logs
    )


def test_a_game_outlives_a_restart_of_redis_and_the_loss_of_a_server(site, request):
    an, binh = (guest_on(site, server) for server in site.servers)
    assert all(cookie.secure for cookie in an.http.cookies)
    room = an.post("games", game="chess", opponent="friend", clock={"initial": 600})
    state, watch = binh.post(f"games/{room['id']}/join"), {"id": room["id"]}
    for player in (an, binh):
        player.call("watch", watch)
    for player in (an, binh):
        player.next_event("pulse", lambda pulse: set(pulse["away_ms"].values()) == {None})
    state = hears(binh, an.move(state, "f2f3"))
    binh.post(f"games/{room['id']}/chat", text="Chào")
    assert an.next_event("chat")["text"] == "Chào"

    site.redis.stop()
    state = binh.move(state, "e7e5")
    an.next_event("pulse", lambda pulse: pulse["version"] == state["version"])
    assert an.post(f"games/{room['id']}/chat", text="Hi")["text"] == "Hi"
    site.redis.start()
    wait_until(lambda: both_use_redis(site))
    state = hears(binh, an.move(state, "g2g4"))

    site.servers[1].kill()
    request.addfinalizer(site.servers[1].start)
    binh.next_event("disconnect")
    an.next_event(
        "pulse",
        lambda pulse: (
            pulse["version"] == state["version"] and pulse["away_ms"]["second"] is not None
        ),
    )
    binh.disconnect()
    state = hears(an, binh.move(binh.call("watch", watch)["state"], "d8h4"))
    assert state["outcome"] == {"result": "0-1", "reason": "checkmate"}
    for player in (an, binh):
        player.disconnect()


def on_both(site, name, password=None):
    """One person, with a browser on each server."""
    first, second = site.servers[0].player(name, password), site.servers[1].player()
    second.http.cookies.update(first.http.cookies)
    return first, second


def test_a_rate_limit_and_a_logout_hold_on_every_server(site):
    browsers = on_both(site, "An")
    path = f"games/{browsers[0].post('games', game='chess', opponent='self')['id']}/chat"
    errors = [browsers[turn % 2].post(path, text="Hi").get("error") for turn in range(7)]
    assert errors == [None] * 6 + ["too-often"]
    browsers[1].call("lobby", {})
    browsers[0].post("logout")
    browsers[1].next_event("disconnect")


def test_a_worker_plays_the_computers_turns_and_reviews(site):
    player = site.servers[0].player("An")
    state = player.post("games", game="xiangqi", opponent="computer", handicap={"name": "horse"})
    player.call("watch", {"id": state["id"]})
    player.move(state, "h2e2")
    command = [sys.executable, "-m", "kyquan", "worker"]
    with subprocess.Popen(command, env=site.servers[0].environment) as worker:
        try:
            assert player.next_event("state", lambda news: news["plies"] == 2)
            player.act(state, "resign")
            path = f"games/{state['id']}/review"
            player.post(path)
            assert len(wait_until(lambda: player.get(path)["moves"], seconds=90)) == 2
            assert site.servers[0].engines() == []
        finally:
            worker.terminate()
    assert worker.returncode == 0


def at_once(*calls):
    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(lambda call: call(), calls))


def test_games_that_end_on_both_servers_at_once_are_each_rated_once(site):
    an, binh = on_both(site, "Racer", PASSWORD), on_both(site, "Rival", PASSWORD)
    changes = []
    for _ in range(10):
        states = []
        for _ in range(2):
            room = an[0].post("games", game="chess", opponent="friend", rated=True)
            state = binh[1].post(f"games/{room['id']}/join")
            states.append(binh[1].move(an[0].move(state, "e2e4"), "e7e5"))
        people = zip((an[0], binh[1], an[1], binh[0]), (0, 0, 1, 1), strict=True)
        replies = at_once(*(partial(each.act, states[at], "resign") for each, at in people))
        assert sorted(str(each.get("error")) for each in replies) == [
            "None",
            "None",
            "game-over",
            "game-over",
        ]
        changes += [
            each["state"]["seats"]["first"]["rating_change"] for each in replies if each["ok"]
        ]
    # A lost update would leave one game's change out of the rating.
    seat = an[0].post("games", game="chess", opponent="friend")["seats"]["first"]
    assert seat["rating"] == 1500 + sum(changes)


def test_a_round_that_is_asked_for_on_both_servers_at_once_is_paired_once(site):
    desks = on_both(site, "Arbiter", PASSWORD)
    event = desks[0].post("tournaments", name="Cup", game="chess", system="round-robin")
    path = f"tournaments/{event['id']}"
    players = [site.servers[number % 2].player(f"P{number}") for number in range(6)]
    at_once(*(partial(each.post, f"{path}/join") for each in players))
    for number in range(1, 6):
        one, other = at_once(
            *(partial(each.post, f"{path}/rounds", round=number) for each in desks)
        )
        assert (len(one["rounds"]), one["rounds"]) == (number, other["rounds"])
        assert [len(each.get("my-games")["own"]) for each in players] == [1] * 6
        at_once(
            *(
                partial(
                    desks[board % 2].post,
                    f"{path}/results",
                    round=number,
                    board=board,
                    result="1-0",
                )
                for board in (1, 2, 3)
            )
        )


def test_a_person_is_told_on_every_server(site):
    browsers = on_both(site, "An")
    browsers[1].call("lobby", {})
    game = browsers[0].post("games", game="chess", opponent="self")
    browsers[0].act(game, "abort")
    assert browsers[1].next_event("my-games") == {"id": game["id"]}


def run(database_url, *arguments):
    environment = {"KYQUAN_DATABASE_URL": database_url}
    return CliRunner().invoke(main, [*map(str, arguments)], env=environment)


def test_an_installation_moves_to_postgresql_and_is_backed_up_from_there(tmp_path, postgres):
    app, url = create_app(Settings(tmp_path)), postgres.new_database()
    browser = app.test_client()
    browser.post("/api/register", json={"name": "Lê", "password": PASSWORD})
    game = browser.post("/api/games", json={"game": "xiangqi", "opponent": "self"}).json
    browser.post(f"/api/games/{game['id']}/chat", json={"text": "Chào"})
    move = ["move-to-postgresql", f"--data-dir={tmp_path}"]
    assert "Set KYQUAN_DATABASE_URL" in run(None, *move).output
    with datafile.exclusive_use(Settings(tmp_path)):  # as a running server does
        assert "stop it first" in run(url, *move).output
    assert "Moved" in run(url, *move).output
    assert "There are users" in run(url, *move).output
    assert "has moved" in run(None, "ban", "Lê", f"--data-dir={tmp_path}").output

    assert run(url, "backup", tmp_path / "backup.db").exit_code == 0
    assert run(None, "restore", tmp_path / "backup.db", f"--data-dir={tmp_path}/b").exit_code == 0
    for settings in (Settings(tmp_path / "unused", database_url=url), Settings(tmp_path / "b")):
        moved = create_app(settings).test_client()
        moved.set_cookie("kyquan", browser.get_cookie("kyquan").value)
        assert moved.post(f"/api/games/{game['id']}/chat", json={"text": "Hi"}).json["name"] == "Lê"
        assert len(moved.get(f"/api/games/{game['id']}/chat").json["messages"]) == 2
        assert moved.post("/api/guest", json={"name": "An"}).json["id"] == 2
