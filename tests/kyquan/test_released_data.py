"""A site that a release wrote, with a row of every kind, and what that release answered."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from kyquan.db import backups
from kyquan.factory import create_app
from kyquan.play import timekeeper
from kyquan.settings import Settings
from kyquan.tournaments import service as tournaments
from tests.support import holds

RELEASED = Path(__file__).with_name("released")
ANSWERED = json.loads((RELEASED / "0007.json").read_text("utf-8"))
# The one answer that has been changed on purpose.
REPLIES = {
    path: json.loads(json.dumps(reply).replace('"?"', '"Deleted account"'))
    if "tournaments" in path
    else reply
    for path, reply in ANSWERED["replies"].items()
}


def write_site(file):
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript((RELEASED / "0007.sql").read_text("utf-8"))
        # So that the shipped puzzles, which were left out, are loaded again.
        connection.executescript("UPDATE puzzle_files SET digest = ''")


@pytest.fixture(params=["upgraded", "restored", "moved to PostgreSQL"])
def an(request, tmp_path, monkeypatch):
    """A browser that logged in to the release, at the moment when that stopped."""
    is_moved = "PostgreSQL" in request.param
    url = request.getfixturevalue("postgres").new_database() if is_moved else None
    settings = Settings(tmp_path, database_url=url)
    write_site(file := tmp_path / ("kyquan.db" if request.param == "upgraded" else "backup.db"))
    with closing(sqlite3.connect(file)) as connection:
        (stopped_at,) = connection.execute("SELECT at FROM heartbeat").fetchone()
    monkeypatch.setattr(timekeeper, "wall_time", lambda: stopped_at)
    if request.param != "upgraded":
        backups.restore(settings, file)
    client = create_app(settings).test_client()
    client.set_cookie("kyquan", ANSWERED["cookie"])
    return client


def test_everything_opens_whole(an):
    for path, reply in REPLIES.items():
        assert holds(
            an.get(path).json, json.loads(json.dumps(reply).replace("on_wood", "over_the_board"))
        ), path
    for path, text in ANSWERED["files"].items():
        assert an.get(path).text.split() == text.split()
    assert "Nguyễn Văn An" in an.get("/leaderboard").text
    assert "Puzzle rating" in an.get("/puzzles").text
    assert an.get("/players/6").status_code == 410

    again = an.post("/api/records", data=an.get("/games.pgn").data)
    assert holds(again.json, {"added": 0, "known": 4, "problems": 0})
    found = an.get("/api/records?player=an&fen=&opening=").json
    assert found["total"] == 2  # one played, one imported
    assert an.get("/api/explorer?game=xiangqi&unfinished=true").json["moves"][0]["move"] == "h2e2"

    def sign_in(route, name):
        reply = an.post(f"/api/{route}", json={"name": name, "password": "long enough"}).json
        return reply.get("error", reply.get("id"))

    assert sign_in("register", "New") == "registration-closed"
    names = ["Nguyễn Văn An", "Nguyen Van An", "Computer level 10", "Tư", "Leaver", "Bình"]
    assert [sign_in("login", name) for name in names] == [1, 3, 4, "banned", "wrong-login", 2]
    assert an.post("/api/puzzles/chess/next", json={"theme": "missed"}).json["puzzle"]


def test_the_released_site_has_a_row_in_every_table(tmp_path):
    write_site(tmp_path / "site.db")
    connection = sqlite3.connect(tmp_path / "site.db")
    tables = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
    assert len(tables) == 22
    assert all(connection.execute(f"SELECT * FROM {name}").fetchone() for (name,) in tables)


def test_a_tournament_that_was_played_over_the_board_still_is(tmp_path):
    write_site(tmp_path / "kyquan.db")
    with closing(sqlite3.connect(tmp_path / "kyquan.db")) as connection, connection:
        connection.execute(
            "UPDATE tournaments SET event = replace(event, 'wood\":false', 'wood\":true')"
        )
    with create_app(Settings(tmp_path)).app_context():
        assert tournaments.load("8546sz").event.is_over_the_board
