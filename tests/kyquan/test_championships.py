"""Tie-breaks, byes, sections, helpers and files, through the HTTP routes."""

import base64
import io
import re
from dataclasses import replace

import openpyxl
import pytest

from game.match.commands import Resign
from kyquan.accounts import moderation, users
from kyquan.play import service as play
from kyquan.play import timekeeper
from kyquan.tournaments import service
from tests.kyquan.people_support import Visitor
from tests.kyquan.test_tournaments import Club

SECTIONS = [{"name": "Nam", "sex": "male"}, {"name": "Nữ: U8/U9", "sex": "female"}]
PUPILS = [
    {"name": name, "birth_date": "17/03/1987", "sex": sex, "club": "Lê Lợi"}
    for name, sex in [("An", "male"), ("=1+1", "male"), ("Chi", "female"), ("Hà", "female")]
]


@pytest.fixture
def club(app):
    return Club(app)


def test_the_organiser_orders_the_tie_breaks_and_each_value_has_its_sum(club):
    codes = ["buchholz-cut-1", "progressive"]
    assert club.create("swiss", rounds=2, tiebreaks=["luck"])["error"] == "bad-request"
    assert club.create("swiss", rounds=2, tiebreaks=codes * 2)["error"] == "bad-request"
    club.create("swiss", rounds=2, players=[*"ABC"], tiebreaks=codes)
    for number in (1, 2):
        club.post("rounds")
        event = club.post("results", round=number, board=1, result="1-0")
    for row in event["standings"]:
        sums = club.organiser.get(f"/api/tournaments/{club.id}/tiebreaks/{row['id']}").json
        assert list(row["tiebreaks"]) == codes
        for code, value in row["tiebreaks"].items():
            terms = sums["tiebreaks"][code]["terms"]
            assert (len(terms), sum(t["value"] for t in terms if not t["cut"])) == (2, value)
    assert list(club.post("settings", tiebreaks=["wins"])["standings"][0]["tiebreaks"]) == ["wins"]


@pytest.mark.parametrize("had_begun", [True, False])
def test_an_event_from_an_earlier_version_keeps_its_ranking_if_it_had_begun(club, had_begun):
    club.create("swiss", rounds=1, players=["An", "Bình"])
    if had_begun:
        club.post("rounds")
    with club.app.app_context():
        service.change(club.id, lambda event, _: replace(event, tiebreaks=None), timekeeper.now())
    club.post("rounds", round=1)
    event = club.post("results", round=1, board=1, result="1-0", forfeit=True)
    winner = event["standings"][0]
    assert (winner["buchholz"], winner["wins"]) == ((1, 0) if had_begun else (0, 1))


def test_a_half_point_bye_a_late_entrant_and_a_round_by_hand(club):
    club.create("swiss", rounds=3, players=[*"ABC"])
    half = [{"round": 1, "points": 0.5}]
    club.post("player", entrant=3, byes=half)
    assert len(club.post("rounds")["rounds"][0]) == 1
    club.post("results", round=1, board=1, result="1-0")
    club.post("players", players=["D"])
    club.post("player", entrant=4, byes=half)
    assert club.points == {"A": 1, "B": 0, "C": 0.5, "D": 0.5}
    assert club.post("player", entrant=1, byes=half)["error"] == "bye-not-possible"

    before, pairs = club.event, [[2, 1], [3, 4]]
    assert club.post("preview")["warnings"] == []
    warning = {"board": 1, "rule": "met-before", "entrant": 2}
    assert club.post("preview", pairs=pairs)["warnings"] == [warning]
    assert club.post("rounds", pairs=pairs[:1])["error"] == "bad-seating"
    assert club.event == before
    club.post("rounds", pairs=pairs)
    assert (club.board["first"], club.board["second"]) == ("B", "A")


def test_sections_start_together_or_apart_and_take_in_their_screen_games(club):
    club.create(double=True, sections=SECTIONS, players=PUPILS)
    chi, _ = club.join("Chi"), club.join("Hà")
    assert club.join("A parent").reply["standings"][-1]["section"] == 0
    boys, girls = club.post("rounds")["rounds"][0]
    assert [(each["section"], each["board"]) for each in (boys, girls)] == [(1, 1), (2, 1)]
    assert club.post("results", round=1, board=1, result="1-0")["error"] == "section-not-found"
    club.post("results", section=1, round=1, board=1, result="1-0")
    assert club.post("rounds")["message"].startswith("Nữ: U8/U9: These boards need a result")
    assert [each["round"] for each in club.post("rounds", section=1)["sections"]] == [2, 1]
    with club.app.app_context():
        play.act(girls["game_id"], users.find(chi.id), Resign(), timekeeper.now())
    assert club.points["Hà"] == 1
    assert [each["round"] for each in club.post("rounds")["sections"]] == [2, 2]
    assert club.post("results", section=1, round=2, board=1, result="1-0")["status"] == "playing"
    assert club.post("results", section=2, round=2, board=1, result="1-0")["status"] == "over"
    assert b'[Section "Nam"]' in club.download("games.pgn")


def cells(data):
    book = openpyxl.load_workbook(io.BytesIO(data))
    return {sheet.title: [cell for row in sheet.rows for cell in row] for sheet in book}


def test_birth_dates_are_the_organisers_alone(club):
    club.create(sections=SECTIONS, players=PUPILS)
    helper = club.person("Thầy Nam", "register")
    club.post("helpers", add="Thầy Nam")
    club.post("rounds")
    page, api = f"/t/{club.id}", f"/api/tournaments/{club.id}"

    def told(client, path):
        reply = client.get(path)
        if path.endswith("xlsx"):
            return 1987 in [cell.value for sheet in cells(reply.data).values() for cell in sheet]
        return bool(re.search(r"\b1987\b", reply.text))

    private = [f"{api}/details", f"{page}/tournament.xlsx", f"{page}/tournament.trf?section=1"]
    public = [api, page, *(f"{page}/{each}" for each in ("print", "projector", "standings.csv"))]
    assert [path for path in private + public if told(club.organiser, path)] == private
    for client in (helper, club.app.test_client()):
        assert not [path for path in private + public if told(client, path)]
    with club.app.app_context():
        moderation.delete(users.find(club.organiser.id))
        assert not any(each.details.birth_year for each in service.load(club.id).event.entrants)


def test_a_helper_enters_other_peoples_results_and_nothing_else(club):
    club.create(players=[*"ABC"], over_the_board=True)
    helper, guest = club.join("Thầy Nam", "register"), club.person("Khách")
    assert club.post("helpers", add="Khách")["error"] == "helper-not-found"
    club.post("rounds")
    result = {"round": 1, "board": 2, "result": "1-0"}
    assert club.post("results", helper, **result)["error"] == "not-organiser"
    club.post("helpers", add="thay nam")
    assert club.post("results", helper, **result)["rounds"][0][1]["result"] == "1-0"
    assert club.post("results", guest, **result)["error"] == "not-organiser"
    assert club.post("results", helper, **result | {"board": 1})["error"] == "own-result"
    assert club.post("settings", helper, name="Mine")["error"] == "not-organiser"
    club.post("helpers", remove=helper.id)
    assert club.post("results", helper, **result)["error"] == "not-organiser"
    club.post("helpers", add="Thầy Nam")
    with club.app.app_context():
        moderation.delete(users.find(helper.id))
    assert "Thầy Nam" not in str(club.event)


def test_a_workbook_has_real_numbers_and_no_formula(club):
    club.create(sections=SECTIONS, players=PUPILS)
    club.post("settings", team_size=2)
    club.post("rounds")
    club.post("results", section=1, round=1, board=1, result="1/2-1/2")
    book = cells(club.download("tournament.xlsx"))
    assert list(book) == ["Nam", "Nữ  U8 U9", "Teams", "Results"]
    assert {(0.5, "n"), ("=1+1", "s")} <= {(each.value, each.data_type) for each in book["Nam"]}


def test_an_event_moves_out_and_in_by_trf(club):
    club.create("swiss", rounds=3, players=[*PUPILS, "Đức"])
    club.post("rounds")
    club.post("results", round=1, board=1, result="0-1")
    points, text = club.points, club.download("tournament.trf").decode()

    def imported(**body):
        return club.organiser.post("/api/tournaments/import", json={"game": "xiangqi"} | body).json

    assert imported(trf=text.replace("3 w 0", "3 w ?"))["message"].startswith("Line 7: ")
    assert imported(trf="An\nBình")["error"] == "trf-no-players"
    assert imported(file=base64.b64encode(text.encode("utf-16")).decode())["player_count"] == 5
    club.id = imported(trf=text, tiebreaks=["wins"])["id"]
    assert (club.points, club.event["tiebreaks"]) == (points, ["wins"])
    club.post("results", round=1, board=2, result="1-0")
    assert club.post("rounds")["round"] == 2


def test_results_from_a_trf_file_are_exported_and_cannot_be_cancelled(app):
    arbiter = Visitor(app, "Lan", is_account=True)
    terms = {"name": "Cup", "game": "chess", "system": "swiss", "rounds": 2}
    event = arbiter.post("tournaments", **terms, players=["An", "Bình", "Chi", "Dũng"])["id"]
    arbiter.post(f"tournaments/{event}/rounds")
    for board in (1, 2):
        arbiter.post(f"tournaments/{event}/results", round=1, board=board, result="1-0")
    trf = arbiter.client.get(f"/t/{event}/tournament.trf").text
    copy = arbiter.post("tournaments/import", game="chess", trf=trf)["id"]
    assert arbiter.client.get(f"/t/{copy}/games.pgn").text.count('[Result "1-0"]') == 2
    assert arbiter.post(f"tournaments/{copy}/cancel-round", round=1)["error"] == "round-has-results"


@pytest.mark.parametrize(
    "system",
    [
        {"system": "round-robin"},
        {"system": "swiss", "rounds": 3, "sections": [{"name": "U8", "system": "round-robin"}]},
    ],
)
def test_a_deleted_account_changes_no_finished_standings(app, system):
    arbiter, leaver = (Visitor(app, name, is_account=True) for name in ("Lan", "Xuân"))
    terms = {"name": "Cup", "game": "chess", "over_the_board": True} | system
    path = f"tournaments/{arbiter.post('tournaments', **terms)['id']}"
    leaver.post(f"{path}/join")
    arbiter.post(f"{path}/players", players=[{"name": name, "club": "B"} for name in "CDE"])
    arbiter.post(f"{path}/player", entrant=1, club="A")
    arbiter.post(f"{path}/settings", team_size=1)
    arbiter.post(f"{path}/rounds")
    section = {"section": 1} if "sections" in system else {}
    for board in (1, 2):
        arbiter.post(f"{path}/results", round=1, board=board, result="1/2-1/2", **section)

    def points(event):
        return [[row["points"] for row in event[table]] for table in ("standings", "teams")]

    even = [[0.5] * 4, [0.5] * (4 if section else 2)]  # teams: in the section, and in all
    assert points(arbiter.post(f"{path}/settings", ended=True)) == even
    with app.app_context():
        moderation.delete(users.find(leaver.id))
    after = arbiter.get(path)
    assert points(after) == even
    assert "Deleted account" in [row["name"] for row in after["standings"]]
