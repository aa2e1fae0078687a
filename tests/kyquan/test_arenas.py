"""Arenas through the API, with the server's time in the test's hands."""

import csv
import io
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
import sqlalchemy as sa

from game.arena.scoring import REST
from game.match.commands import Move, Resign
from game.match.referee import MINUTE
from kyquan.accounts import moderation, users
from kyquan.arenas import boards, running, service, store
from kyquan.arenas.tables import arena_games, arena_users
from kyquan.db import database
from kyquan.factory import create_app
from kyquan.play import service as play
from kyquan.play import store as game_store
from kyquan.play import timekeeper
from kyquan.play.tables import games, heartbeat
from tests.support import MATES

TERMS = {"name": "Lớp 5A", "game": "chess", "minutes": 30, "clock": {"initial": 3600}}
PASSWORD = "long enough"


class Room:
    """A teacher's arena, and the pupils' browsers by name."""

    def __init__(self, app):
        self.app, self.now, self.clients = app, 4_000_000_000_000, {}

    def open(self, *names, start=True, **terms):
        self.sign_in("Cô Lan", "register")
        self.id = self.clients["Cô Lan"].post("/api/arenas", json=TERMS | terms).json["id"]
        for name in names:
            self.join(name)
        if start:
            self.post("start")
            self.wait(0)
        return self

    def sign_in(self, name, how="guest"):
        client = self.clients.setdefault(name, self.app.test_client())
        return client.post(f"/api/{how}", json={"name": name, "password": PASSWORD}).json["id"]

    def join(self, name):
        if name not in self.clients:
            self.sign_in(name)
        return self.post("join", name)

    def post(self, path, caller="Cô Lan", **body):
        return self.clients[caller].post(f"/api/arenas/{self.id}/{path}", json=body).json

    def get(self, path):
        return self.app.test_client().get(path, headers={"Accept-Language": "en"})

    @property
    def arena(self):
        return self.get(f"/api/arenas/{self.id}").json

    def row(self, name):
        return next(each for each in self.arena["standings"] if each["name"] == name)

    @property
    def pairs(self):
        arena = self.arena
        names = {each["id"]: each["name"] for each in arena["standings"] + arena["removed"]}
        return {
            each["game_id"]: (names[each["first"]], names[each["second"]])
            for each in arena["boards"]
        }

    def game_of(self, name):
        return next((game for game, pair in self.pairs.items() if name in pair), None)

    def pass_time(self, milliseconds):
        """As if the server had been beating all along."""
        self.now += milliseconds
        with self.app.app_context(), database.write() as connection:
            connection.execute(heartbeat.update(), {"at": self.now})

    def wait(self, milliseconds):
        self.pass_time(milliseconds)
        with self.app.app_context():
            running.keep_going()

    def act(self, name, command, game_id=None):
        game_id, user_id = game_id or self.game_of(name), self.row(name)["user_id"]
        with self.app.app_context():
            play.act(game_id, users.find(user_id), command, timekeeper.now())

    def move(self, game_id, moves):
        for step, move in enumerate(moves):
            self.act(self.pairs[game_id][step % 2], Move(step, move), game_id)

    def delete_account(self, user_id):
        with self.app.app_context():
            moderation.delete(users.find(user_id))

    def count(self, table):
        with self.app.app_context(), database.read() as connection:
            return connection.scalar(sa.select(sa.func.count()).select_from(table))


@pytest.fixture
def room(app, monkeypatch):
    made = Room(app)
    monkeypatch.setattr(timekeeper, "wall_time", lambda: made.now)
    return made


@pytest.fixture
def other_server(app):
    other = create_app(app.extensions["kyquan"].settings)
    yield other
    other.extensions["kyquan"].database.engine.dispose()


def at_once(*jobs):
    """Each job is an application, a function and its arguments."""

    def run(app, work, *arguments):
        with app.app_context():
            work(*arguments)

    with ThreadPoolExecutor(len(jobs)) as threads:
        for each in [threads.submit(run, *job) for job in jobs]:
            each.result()


def test_a_mate_scores_and_both_are_paired_again_after_a_rest(room, game):
    room.open("An", "Bình", game=game)
    ((game_id, pair),) = room.pairs.items()
    room.move(game_id, MATES[game])
    winner = pair[(len(MATES[game]) - 1) % 2]
    assert [(each["name"] == winner, each["scores"]) for each in room.arena["standings"]] == [
        (True, [2]),
        (False, [0]),
    ]
    room.wait(REST - 1)
    assert room.pairs == {}
    room.wait(1)
    assert list(room.pairs.values()) == [pair[::-1]]


def test_winners_meet_and_a_latecomer_plays_at_once(room):
    room.open("An", "Bình", "Chi", "Dũng")
    winners, losers = zip(*room.pairs.values(), strict=True)
    room.act(losers[0], Resign())
    room.wait(REST)
    assert len(room.pairs) == 1  # the two who are free have just met
    room.act(losers[1], Resign())
    room.wait(REST)
    assert set(map(frozenset, room.pairs.values())) == {frozenset(winners), frozenset(losers)}
    room.act(losers[0], Resign())
    room.wait(REST)
    room.join("Em")
    room.wait(0)
    assert set(room.pairs[room.game_of("Em")]) == {"Em", losers[0]}


def test_a_pause_keeps_the_game_and_the_points(room):
    room.open("An", "Bình")
    room.post("pause", "An")
    room.act("Bình", Resign())
    room.wait(REST)
    assert (room.pairs, room.row("An")["points"]) == ({}, 2)
    room.join("An")
    room.wait(0)
    assert room.game_of("An")


@pytest.mark.parametrize("plies", [0, 1])
def test_whoever_does_not_move_is_paused_and_frees_their_opponent(room, plies):
    room.open("An", "Bình", "Chi")
    ((game_id, pair),) = room.pairs.items()
    room.wait(20_000 * plies)
    room.move(game_id, ["e2e4"][:plies])
    room.wait(boards.FIRST_MOVE_MS - 1)
    assert game_id in room.pairs
    room.wait(1)
    room.wait(REST)
    assert room.row(pair[plies])["attendance"] == "missed"
    assert room.game_of(pair[1 - plies])
    assert not any(each["games"] for each in room.arena["standings"])


def test_games_running_at_the_end_go_on_and_do_not_count(room):
    room.open("An", "Bình", "Chi", "Dũng", "Em", "Giang")
    for game_id in room.pairs:
        room.move(game_id, ["e2e4", "e7e5"])
    early, late, later = room.pairs.values()
    room.wait(30 * MINUTE - 1)
    room.act(early[0], Resign())
    room.pass_time(1)  # before the loop has noticed
    room.act(late[0], Resign())
    room.wait(REST)
    assert list(room.pairs.values()) == [later]
    room.act(later[0], Resign())
    arena = room.arena
    assert (arena["status"], arena["left_ms"], arena["boards"]) == ("over", 0, [])
    assert {each["name"] for each in arena["standings"] if each["games"]} == set(early)
    assert room.join("Hà")["error"] == room.post("start")["error"] == "arena-over"
    assert room.get(f"/a/{room.id}/results.csv").text.count("Not counted") == 2
    assert room.get(f"/a/{room.id}/games.pgn").text.count("did not count") == 2


def test_a_restart_loses_no_points_and_no_time(room, other_server):
    room.open("An", "Bình", "Chi", "Dũng")
    room.act("An", Resign())
    room.wait(40_000)
    before = room.arena
    room.now += 50 * MINUTE
    room.app = other_server
    with other_server.app_context():
        running.keep_going()
    assert room.arena == before | {"version": before["version"] + 1}
    room.wait(boards.FIRST_MOVE_MS - 1)
    assert room.arena["boards"] == before["boards"]  # the phones have time to come back
    room.act("Chi", Resign())
    room.wait(REST)
    assert len(room.pairs) == 2


def test_one_that_was_left_running_is_over_the_next_day(room, other_server):
    room.open("An", "Bình")
    room.wait(1000)
    room.now += 24 * 60 * MINUTE
    room.app = other_server
    with other_server.app_context():
        running.keep_going()
    assert room.arena["status"] == "over"


def test_two_servers_pairing_at_once_seat_nobody_twice(room, other_server, monkeypatch):
    room.open(*"ABCDEF", start=False).post("start")
    both_have_paired, new_games = Barrier(2), boards._new_games

    def held(*arguments):
        both_have_paired.wait(10)
        return new_games(*arguments)

    monkeypatch.setattr(boards, "_new_games", held)
    at_once(*((app, running.advance, room.now) for app in (room.app, other_server)))
    assert sorted(name for pair in room.pairs.values() for name in pair) == list("ABCDEF")
    assert room.count(games) == room.count(arena_games) == 3


def test_games_that_end_at_once_all_count(room, other_server):
    room.open(*"ABCDEFGH")
    with room.app.app_context():
        losers = {game: game_store.load(game).players.first for game in room.pairs}
    servers = [room.app, other_server] * 2
    at_once(*((servers.pop(), play.act, *each, Resign(), room.now) for each in losers.items()))
    assert [each["scores"] for each in room.arena["standings"]] == [[2]] * 4 + [[0]] * 4


@pytest.mark.usefixtures("with_helpers")
def test_a_crowd_is_paired_in_the_pool(room):
    room.open(*(f"Em {number}" for number in range(15)))
    assert len(room.pairs) == 7


def test_a_guest_who_logs_in_keeps_their_place_and_their_game(room):
    account = room.sign_in("An", "register")
    room.clients.clear()
    room.open("An", "Bình")
    assert room.sign_in("An", "login") == account == room.row("An")["user_id"]
    room.act("An", Resign())
    room.wait(REST)
    assert room.row("An")["games"] == 1
    assert room.game_of("An")
    assert room.id in room.clients["An"].get("/arenas").text


def test_a_guest_whose_account_is_in_too_never_has_two_games(room):
    room.sign_in("An", "register")
    room.open("Bé", "Bình").join("An")
    room.clients["Bé"].post("/api/login", json={"name": "An", "password": PASSWORD})
    room.join("Chi")
    room.wait(0)
    assert len(room.pairs) == 1
    room.act("Bình", Resign())
    room.wait(REST)
    assert (room.row("Bé")["points"], room.game_of("Bé")) == (2, None)


def test_a_deleted_player_loses_their_game_and_their_name(room):
    user_id = room.sign_in("Zung", "register")
    room.open("Zung", "Bình")
    room.delete_account(user_id)
    room.wait(REST)
    assert (room.row("Bình")["points"], room.row(None)["user_id"], room.pairs) == (2, None, {})
    assert room.count(arena_users) == 1
    for part in ("", "/standings.csv", "/results.csv", "/games.pgn"):
        text = room.get(f"/a/{room.id}{part}").text
        assert ("Bình" in text, "Zung" in text) == (True, False), part


def test_a_deleted_organisers_arena_ends_or_goes(room):
    room.open("An", "Bình")
    unstarted = room.clients["Cô Lan"].post("/api/arenas", json=TERMS).json
    room.delete_account(unstarted["organiser_id"])
    assert room.arena["status"] == "over"
    assert room.get(f"/a/{unstarted['id']}").status_code == 404


def test_only_games_between_accounts_are_rated(room):
    for name in ("An", "Bình", "Chi"):
        room.sign_in(name, "register")
    room.open("An", "Bình", "Chi", "Khách", rated=True)
    for game_id, pair in room.pairs.items():
        assert room.get(f"/api/games/{game_id}").json["rated"] == ("Khách" not in pair)


def test_the_organisers_desk(room):
    room.open("An", start=False)
    assert room.post("start")["error"] == "arena-needs-two"
    assert room.post("end")["error"] == "arena-not-started"
    room.join("Bình")
    room.post("start")
    room.wait(0)
    game_id = room.game_of("An")
    room.move(game_id, ["e2e4", "e7e5"])
    room.wait(10 * MINUTE)
    assert room.post("start")["left_ms"] == 20 * MINUTE
    assert room.post("settings", minutes=10)["error"] == "arena-time-passed"
    assert room.post("settings", minutes=35, open=False)["left_ms"] == 25 * MINUTE
    assert room.join("Chi")["error"] == "arena-closed"
    assert room.post("player", player=0, name="X")["error"] == "arena-player-not-found"
    changed = room.post("player", player=1, name="Văn An", attendance="removed")
    assert [each["name"] for each in changed["standings"]] == ["Bình"]
    assert "Văn An" in room.get(f"/api/games/{game_id}").text
    assert room.join("An")["error"] == room.post("pause", "An")["error"] == "arena-removed"
    assert room.post("player", player=1, attendance="active")["removed"] == []
    assert room.post("delete") == {}
    assert room.get(f"/api/games/{game_id}").json["outcome"]["reason"] == "aborted"
    assert room.arena["error"] == "arena-not-found"


def test_bad_terms_and_too_many_arenas_are_refused(room, monkeypatch):
    room.open("An", "Bình")

    def create(**terms):
        return room.clients["Cô Lan"].post("/api/arenas", json=TERMS | terms).json

    unequal = {"initial": 60, "opponent_initial": 30}
    for terms in ({"minutes": 0}, {"minutes": 241}, {"clock": None}, {"clock": unequal}):
        assert create(**terms)["error"] == "bad-request"
    assert create(name=" ")["error"] == "name-length"
    assert create(game="go")["error"] == "unknown-game"
    monkeypatch.setattr(service, "MOST_ARENAS", 2)
    monkeypatch.setattr(service, "MOST_RUNNING", 1)
    room.id = create()["id"]
    assert create()["error"] == "too-many-arenas"
    assert room.post("start")["error"] == "too-many-running-arenas"


def test_codes_links_and_downloads(room):
    room.open("=1+1", "<b>Bình</b>", name='Cúp "A"')
    (game_id,) = room.pairs
    tag = room.get(f"/api/games/{game_id}").json["tournament_id"]
    assert tag == store.TAG + room.id
    for path in (f"/t/{tag}", f"/tournaments?code={room.id.upper()}"):
        assert room.get(path).location == f"/a/{room.id}"
    assert "<b>Bình" not in room.get(f"/a/{room.id.upper()}").text
    assert room.get(f"/api/arenas/{room.id}/live").json["games"][0]["id"] == game_id
    since = f"/api/arenas/{room.id}?since={room.arena['version']}"
    assert room.get(since).json is None
    room.move(game_id, MATES["chess"])
    assert room.get(since).json["boards"] == []

    def sheet(name):
        text = room.get(f"/a/{room.id}/{name}.csv").data.decode("utf-8-sig")
        return list(csv.reader(io.StringIO(text)))[1:]

    assert sheet("standings") == [
        ["1", "'=1+1", "2", "1", "1", "2"],
        ["2", "<b>Bình</b>", "0", "0", "1", "0"],
    ]
    assert sheet("results") == [["1", "<b>Bình</b>", "0", "'=1+1", "2", ""]]
    pgn = room.get(f"/a/{room.id}/games.pgn").text
    assert '[Event "Cúp \\"A\\""]' in pgn
    assert "Qh4#" in pgn


def test_chess960_is_played_from_numbered_starts(app):
    room = Room(app).open("An", "Bình", game="chess960")
    state = room.get(f"/api/games/{room.game_of('An')}").json
    assert (state["game"], state["start_number"] in range(960)) == ("chess960", True)


def test_two_with_a_block_between_them_are_not_paired(room):
    room.open("An", "Pest", start=False)
    pest = room.clients["Pest"].get("/api/me").json["id"]
    room.clients["An"].post(f"/api/people/{pest}", json={"relation": "blocked"})
    room.post("start")
    room.wait(0)
    assert room.pairs == {}
    for name in ("Chi", "Em"):
        room.join(name)
    room.wait(0)
    assert [len({"An", "Pest"} & set(each)) for each in room.pairs.values()] == [1, 1]
