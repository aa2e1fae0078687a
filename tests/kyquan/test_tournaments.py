"""A club evening and its mishaps, through the HTTP routes."""

import csv
import io
import threading

import pytest

from game.match.commands import Abort, Claim, Move, Offer, Resign
from game.match.referee import DAY
from game.records.reading import read_games
from kyquan.accounts import moderation, users
from kyquan.play import service as play
from kyquan.play import timekeeper
from kyquan.ratings import service as ratings
from tests.support import refused

PASSWORD = "long enough"


class Club:
    def __init__(self, app):
        self.app = app
        self.organiser = self.person("Cô Lan", "register")

    def person(self, name, route="guest"):
        client = self.app.test_client()
        client.id = client.post(f"/api/{route}", json={"name": name, "password": PASSWORD}).json[
            "id"
        ]
        return client

    def create(self, system="round-robin", **terms):
        asked = {"name": "Club night", "game": "chess", "system": system} | terms
        reply = self.organiser.post("/api/tournaments", json=asked).json
        self.id = reply.get("id")
        return reply

    def post(self, path, by=None, **body):
        return (by or self.organiser).post(f"/api/tournaments/{self.id}/{path}", json=body).json

    def join(self, name, route="guest", **body):
        client = self.person(name, route)
        client.reply = self.post("join", client, **body)
        return client

    @property
    def event(self):
        return self.app.test_client().get(f"/api/tournaments/{self.id}").json

    @property
    def points(self):
        return {row["name"]: row["points"] for row in self.event["standings"]}

    @property
    def board(self):
        return self.event["rounds"][-1][0]

    def game(self, game_id=None):
        return self.organiser.get(f"/api/games/{game_id or self.board['game_id']}").json

    def act(self, client, command):
        game_id = self.board["game_id"]
        with self.app.app_context():
            play.act(game_id, users.find(client.id), command, timekeeper.now())

    def rated_games(self, client):
        with self.app.app_context():
            return len(ratings.history(client.id, "chess")) - 1  # less the first rating

    def download(self, name):
        return self.app.test_client().get(f"/t/{self.id}/{name}").data


@pytest.fixture
def club(app, monkeypatch):
    """Pairs in this process, for speed. The tests with a `server` start the real child."""
    return Club(app)


@pytest.fixture
def duel(club):
    """Two accounts, a move each into the first game of a rated double round robin."""
    club.create(rated=True, double=True, clock={"initial": 600, "increment": 5})
    an, binh = club.join("An", "register"), club.join("Bình", "register")
    club.post("rounds")
    club.act(an, Move(0, "e2e4"))
    club.act(binh, Move(1, "e7e5"))
    return an, binh


@pytest.mark.parametrize(("system", "total"), [("swiss", 6), ("round-robin", 3)])
def test_a_script_runs_an_event_with_the_public_fields(club, system, total):
    assert club.create(system, rounds=3, players=["An", "Bình", "Chi"])["rounds"] == []
    for number in (1, 2, 3):
        game, bye = club.post("rounds")["rounds"][-1]
        assert (game["board"], game["result"], bye["board"], bye["second"]) == (1, None, 2, None)
        assert club.post("rounds")["error"] == "round-unfinished"
        event = club.post("results", round=number, board=1, result="1/2-1/2")
    assert [row["points"] for row in event["standings"]] == [total / 3] * 3
    assert club.post("rounds")["error"] == "event-finished"


def test_two_presses_at_once_make_one_round(server):
    organiser = server.player("Two presses", PASSWORD)
    asked = {"name": "x", "game": "xiangqi", "system": "swiss", "rounds": 3, "players": ["A", "B"]}
    path = f"tournaments/{organiser.post('tournaments', **asked)['id']}"
    presses = [threading.Thread(target=organiser.post, args=[f"{path}/rounds"]) for _ in range(2)]
    for press in presses:
        press.start()
    for press in presses:
        press.join()
    before = organiser.post(f"{path}/results", round=1, board=1, result="1-0")
    assert len(before["rounds"]) == 1
    assert organiser.post(f"{path}/rounds", round=1) == before
    assert organiser.post(f"{path}/rounds")["error"] == "no-legal-pairing"
    assert organiser.get(path) == before
    assert organiser.post(f"{path}/settings", ended=True)["status"] == "over"


def test_only_the_organiser_changes_an_event(app, club):
    club.create(players=["An", "Bình"])
    player, before = club.join("Chi", "register"), club.event
    prefix = "/api/tournaments/<event_id>/"
    routes = [each for each in app.url_map.iter_rules() if each.rule.startswith(prefix)]
    paths = {each.rule.removeprefix(prefix) for each in routes if "POST" in each.methods}
    assert len(paths) > 9
    for path in paths - {"join"}:
        assert club.post(path, player)["error"] == "not-organiser"
        assert club.post(path, app.test_client())["error"] == "not-signed-in"
    assert club.event == before
    club.organiser = club.person("A guest")
    assert club.create()["error"] == "organiser-needs-account"


def test_bad_input_is_refused_with_its_cause(club):
    for terms, error in [
        ({"system": "swiss"}, "swiss-rounds"),
        ({"system": "swiss", "rounds": 10**30}, "swiss-rounds"),
        ({"system": "knockout"}, "bad-request"),
        ({"clock": {"initial": 60, "opponent_initial": 30}}, "bad-request"),
        ({"game": "go"}, "unknown-game"),
        ({"name": " \0"}, "name-length"),
        ({"players": ["An", " "]}, "player-name-length"),
        ({"players": ["An"] * 65}, "event-full"),
    ]:
        assert club.create(**terms)["error"] == error
    club.create(players=["An"])
    assert club.post("rounds")["error"] == "too-few-players"
    club.post("players", players=["an", "Chi"])
    before = club.post("rounds")
    assert list(club.points) == ["An", "an (2)", "Chi"]
    for path, body, error in [
        ("results", {"round": 0, "board": 1, "result": "1-0"}, "board-not-found"),
        ("results", {"round": 1, "board": -1, "result": "1-0"}, "board-not-found"),
        ("results", {"round": 1, "board": 2, "result": "1-0"}, "board-is-bye"),
        ("results", {"round": 1, "board": 1, "result": "2-0"}, "bad-request"),
        ("venue", {"round": 1, "board": 1, "on": "screen"}, "board-needs-screens"),
        ("player", {"entrant": 1, "remove": True}, "entrant-has-played"),
        ("player", {"entrant": 1, "name": "CHI"}, "name-in-event"),
        ("player", {"entrant": 10**30}, "entrant-not-found"),
        ("claims", {"user_id": 10**30, "entrant": 1, "granted": True}, "no-claim"),
        ("settings", {"ended": True}, "round-unfinished"),
        ("cancel-round", {"round": 2}, "not-latest-round"),
    ]:
        assert club.post(path, **body)["error"] == error
    assert club.event == before
    assert club.organiser.get("/t/%00").status_code == 404
    assert club.organiser.get(f"/t?code=+{club.id.upper()}").location == f"/t/{club.id}"


def test_a_screen_result_comes_in_and_a_correction_changes_only_the_standings(club, duel):
    an, binh = duel
    for command in (Abort(), Offer("takeback"), Claim("win")):
        with refused("not-in-tournament"):
            club.act(an, command)
    news = f"/api/tournaments/{club.id}?since={club.event['stamp']}"
    assert an.get(news).json is None
    club.act(binh, Resign())
    assert an.get(news).json["rounds"][0][0]["result"] == "1-0"
    with refused("not-in-tournament"):
        club.act(an, Offer("rematch"))

    club.post("results", round=1, board=1, result="1/2-1/2")
    assert (club.points, club.board["corrected_from"]) == ({"An": 0.5, "Bình": 0.5}, "1-0")
    assert (club.game()["outcome"]["result"], club.rated_games(an)) == ("1-0", 1)
    assert club.post("venue", round=1, board=1, on="board")["error"] == "board-finished"
    assert club.post("cancel-round", round=1)["error"] == "round-has-results"
    [reading] = read_games(io.BytesIO(club.download("games.pgn")))
    assert (reading.record.result, len(reading.record.plies)) == ("1-0", 2)
    assert "1/2-1/2" in reading.record.comment


def test_a_forfeit_stops_the_screen_game_unrated(club, duel):
    club.post("results", round=1, board=1, result="0-1", forfeit=True)
    assert (club.board["forfeit"], club.points) == (True, {"Bình": 1, "An": 0})
    assert (club.game()["outcome"]["result"], club.rated_games(duel[0])) == ("*", 0)


@pytest.mark.usefixtures("duel")
def test_a_board_moves_between_screen_and_real_board_and_an_expired_game_leaves_it_open(club):
    first_game = club.board["game_id"]
    club.post("venue", round=1, board=1, on="board")
    assert (club.board["game_id"], club.game(first_game)["status"]) == (None, "over")
    club.post("venue", round=1, board=1, on="screen")
    assert club.game()["status"] == "playing"
    with club.app.app_context():
        timekeeper.end_due_games(timekeeper.now() + 7 * DAY)
    assert (club.board["game_id"], club.board["result"]) == (None, None)


def test_a_cancelled_round_stops_its_games_and_restores_absences(club):
    club.create("swiss", rounds=2, rated=True)
    club.join("An"), club.join("Bình", "register"), club.join("Chi")
    before = club.post("player", entrant=3, attendance="absent")
    assert len(club.post("rounds")["rounds"][0]) == 1
    game = club.game()
    assert not game["rated"]  # An is a guest
    assert club.event["standings"][-1]["attendance"] == "present"
    assert club.post("cancel-round", round=1) | {"stamp": ""} == before | {"stamp": ""}
    assert club.game(game["id"])["status"] == "over"


def test_a_listed_name_is_taken_by_its_owner_and_a_namesake_gets_a_number(club):
    club.create(players=["Minh"])
    minh, other = club.join("minh"), club.join("Minh")
    assert other.reply["error"] == "name-in-event"
    rows = club.post("join", other, namesake=True)["standings"]
    assert [(row["name"], row["user_id"]) for row in rows] == [
        ("Minh", minh.id),
        ("Minh (2)", other.id),
    ]
    club.post("settings", open=False)
    assert club.join("Late").reply["error"] == "entries-closed"


def test_a_new_phone_takes_over_a_game_once_the_organiser_agrees(club, duel):
    an, binh = duel
    assert club.post("join", binh, entrant=1)["error"] == "already-playing"
    phone = club.join("Ann")  # a slip, which makes a new entry
    club.post("join", phone, entrant=1, drop_own=True)
    with refused("not-seated"):
        club.act(phone, Move(2, "g1f3"))
    club.post("claims", user_id=phone.id, entrant=1, granted=True)
    assert (list(club.points), club.event["claims"]) == (["An", "Bình"], [])
    club.act(phone, Move(2, "g1f3"))
    with refused("not-seated"):
        club.act(an, Resign())
    club.act(binh, Resign())
    assert (club.points["An"], club.rated_games(binh)) == (1, 0)


def test_a_guest_who_logs_in_keeps_the_place_and_a_deleted_account_loses_its_name(club):
    club.create()
    account, guest = club.person("Bình", "register"), club.join("Bình")
    club.post("join")  # the organiser plays too
    club.post("rounds")
    guest.post("/api/login", json={"name": "Bình", "password": PASSWORD})
    club.act(account, Resign())
    assert club.event["standings"][1]["user_id"] == account.id
    assert b"Club night" in guest.get("/tournaments").data

    for person in (account, club.organiser):
        assert "error" not in club.event
        with club.app.app_context():
            moderation.delete(users.find(person.id))
        assert "Bình" not in str(club.event)
    assert club.points == {"Deleted account": 0, "Deleted account (2)": 1}
    assert "Cô Lan" not in str(club.event) + club.download("standings.csv").decode()


def test_the_players_keep_an_event_whose_organiser_is_deleted(club):
    unplayed = club.create()["id"]
    club.create(double=True)
    an, _ = club.join("An"), club.join("Bình")
    club.post("rounds")
    with club.app.app_context():
        moderation.delete(users.find(club.organiser.id))
    club.act(an, Resign())
    assert (club.event["status"], club.points) == ("over", {"An": 0, "Bình": 1})
    assert b"Club night" in an.get("/tournaments").data
    assert an.get(f"/t/{unplayed}").status_code == 404


@pytest.mark.parametrize("needs_letting_in", [False, True])
@pytest.mark.parametrize("is_mistake", [False, True])
def test_finding_ones_name_removes_no_entry_unasked(club, is_mistake, needs_letting_in):
    club.create(players=["Bình"])
    tablet = club.join("An")
    club.post("settings", open=not needs_letting_in)
    club.post("join", tablet, entrant=1, drop_own=is_mistake)
    if needs_letting_in:
        club.post("claims", user_id=tablet.id, entrant=1, granted=True)
    holders = {row["name"]: row["user_id"] for row in club.event["standings"]}
    assert holders == {"Bình": tablet.id} | ({} if is_mistake else {"An": None})


def test_a_list_that_is_sent_again_adds_only_what_is_new_in_it(club):
    club.create(players=["Minh"])
    for names in (["Minh", "An", "An"], ["Minh", "An", "An"], ["Minh", "An", "An", "Chi"]):
        club.post("players", players=names, key="first")
    club.post("players", players=["Chi"], key="second")
    assert sorted(club.points) == ["An", "An (2)", "Chi", "Chi (2)", "Minh", "Minh (2)"]


@pytest.mark.usefixtures("duel")
def test_a_game_that_is_moved_off_screen_keeps_its_moves_in_the_pgn(club):
    club.post("venue", round=1, board=1, on="board")
    club.post("results", round=1, board=1, result="0-1")
    ((_, record, _),) = read_games(io.BytesIO(club.download("games.pgn")))
    assert ([ply.move for ply in record.plies], record.result) == (["e2e4", "e7e5"], "0-1")


def test_a_name_without_accents_finds_its_entry_and_the_game_shows_the_entrys(club):
    club.create(players=["Nguyễn Văn An", "Hùng", "Hưng"])
    an = club.join("nguyen van an", "register")
    assert club.join("hung").reply["error"] == "which-entrant"
    club.post("player", entrant=3, remove=True)
    club.post("join", club.person("Tablet 4"), entrant=2)
    club.post("rounds")

    def names():
        return [seat["name"] for seat in club.game()["seats"].values()]

    assert names() == ["Nguyễn Văn An", "Hùng"]
    club.post("player", entrant=2, name="Lê Hùng")
    with club.app.app_context():
        moderation.delete(users.find(an.id))
    assert names() == ["?", "Lê Hùng"]


def test_nobody_joins_a_swiss_in_its_last_round_and_a_declined_claim_is_answered(club):
    club.create("swiss", rounds=1, players=["An", "Bình"])
    club.post("rounds")
    late = club.join("Chi")
    assert late.reply["error"] == "last-round-begun"
    club.post("join", late, entrant=1)
    assert club.post("claims", user_id=late.id, entrant=1, granted=False)["declined"] == [late.id]
    assert club.post("join", late, entrant=2)["declined"] == []


def test_a_spreadsheet_keeps_accents_and_makes_no_formula(club):
    names = ["Nguyễn Văn Ân", "=1+1", "@A1", '-2, "x"', "+3", "a;=4"]
    club.create(players=names)
    club.post("rounds")
    club.post("results", round=1, board=1, result="1-0")
    for file in ("standings.csv", "results.csv"):
        data = club.download(file)
        assert data.startswith(b"\xef\xbb\xbf")
        cells = {cell for row in csv.reader(io.StringIO(data.decode("utf-8-sig"))) for cell in row}
        assert cells >= {"Nguyễn Văn Ân", "'=1+1", "'@A1", '\'-2, "x"', "'+3", "a;'=4"}
        assert not [cell for cell in cells if cell.startswith(tuple("=+-@")) or cell == "1-0"]
    records = [each.record for each in read_games(io.BytesIO(club.download("games.pgn")))]
    assert [each.result for each in records] == ["1-0", "*", "*"]
    assert (records[0].tags["White"], records[0].tags["Round"]) == ("Nguyễn Văn Ân", "1.1")


def test_a_player_in_an_unrated_tournament_game_gets_no_help_from_the_engine(app):
    club = Club(app)
    club.create()
    an, _ = club.join("An"), club.join("Bình")
    asked = {"game": "chess", "opponent": "computer", "fen": "4k3/8/8/8/8/8/8/R3K3 w"}
    assert an.post("/api/games", json=asked).status_code == 200
    club.post("rounds")
    assert an.post("/api/games", json=asked).json["error"] == "no-help-during-play"
