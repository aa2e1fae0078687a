"""Imports in the background, and `kyquan import`."""

import io
import zipfile

import pytest
from click.testing import CliRunner

from kyquan.cli.main import main
from kyquan.db import database
from kyquan.library import imports, intake, work
from kyquan.library.tables import import_parts
from kyquan.play import timekeeper
from kyquan.work import loops
from tests.kyquan.library_support import Reader, pgn

FILE = [pgn("e4 e5" if number != 4 else "e4 e4", Event=number) for number in range(1, 8)]


class PowerCut(Exception):
    pass


@pytest.fixture
def an(app, monkeypatch):
    monkeypatch.setattr(intake, "_MOST_GAMES", 2)
    monkeypatch.setattr(imports, "_PART_BYTES", 100)
    (reader := Reader(app, "An")).client.set_cookie("language", "vi")
    assert reader.upload(*FILE, name="Giải.pgn", background="true")["state"] == "running"
    return reader


def take_up(app, after_ms=0):
    with app.app_context():
        for key in (claimed := work.claim(timekeeper.wall_time() + after_ms)):
            work.work_on(key)
    return claimed


def cut_the_power():
    raise PowerCut


def test_an_import_goes_on_where_it_was_cut_off(app, an, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(database, "give_way", cut_the_power)
        for rounds, added in ((0, 2), (1, 4)):
            with pytest.raises(PowerCut):
                take_up(app, rounds * 2 * imports.LEASE_MS)
            assert (an.get("imports/1")["added"], take_up(app)) == (added, [])
    take_up(app, 2 * imports.LEASE_MS)
    [report] = an.get("imports")["imports"]
    expected = {
        "name": "Giải",
        "state": "done",
        "percent": 100,
        "added": 7,
        "known": 0,
        "problems": 1,
    }
    assert report | expected == report
    assert report["messages"][0].startswith("Ván 4")
    assert an.found(collection=report["collection"]) == [*"1234567"]
    with app.app_context(), database.read() as connection:
        assert connection.execute(import_parts.select()).all() == []


def test_cancelling_stops_it_and_keeps_what_it_has_added(app, an, monkeypatch):
    assert Reader(app, "Bình").post("imports/1/cancel")["error"] == "not-found"
    monkeypatch.setattr(
        database, "give_way", lambda: imports.end(imports.imports.c.id == 1, "cancelled")
    )
    take_up(app)
    assert (an.get("imports/1")["state"], an.get("records")["total"]) == ("cancelled", 2)
    an.post("imports/1/dismiss")
    assert an.get("imports") == {"imports": []}


def test_restarts_before_the_first_batch_never_end_an_import(app, an):
    with app.app_context():
        now = timekeeper.wall_time()
        assert [work.claim(now + hour * 3_600_000) for hour in range(20)] == [[1]] * 20
    take_up(app, 20 * 3_600_000)
    assert (an.get("imports/1")["state"], an.get("records")["total"]) == ("done", 7)


def test_one_that_waits_for_a_helper_is_not_handed_out_again(app, an, monkeypatch):
    monkeypatch.setattr(loops, "spawn", lambda *_: None)
    with app.app_context():
        work.dispatch()
        assert work.claim(timekeeper.wall_time() + 3_600_000) == []
        work.hand_to_pool(1)
    assert an.get("imports/1")["state"] == "done"


def test_one_that_keeps_failing_is_given_up_and_the_next_goes_on(app, an, monkeypatch):
    an.upload(pgn("d4"), background="true")
    monkeypatch.setattr(imports, "copy_file", lambda *_: cut_the_power())
    with app.app_context():
        now = timekeeper.wall_time()
        for hour in range(5):
            assert work.claim(now + hour * 3_600_000) == [1]
            with pytest.raises(PowerCut):
                work.hand_to_pool(1)
        assert work.claim(now + 5 * 3_600_000) == [2]
    assert (an.get("imports/1")["state"], len(an.get("imports/1")["messages"])) == ("stopped", 1)


def test_a_form_with_a_file_is_taken_too(app):
    sent = {"file": (io.BytesIO(FILE[0].encode()), "Club.pgn")}
    reply = Reader(app, "An").client.post("/api/records", data=sent).json
    assert (reply["name"], reply["added"], reply["problems"]) == ("Club", 1, 0)


@pytest.mark.parametrize("app", ["sqlite"], indirect=True)
def test_the_command_reads_files_folders_and_zips(app, tmp_path):
    an, folder = Reader(app, "An", is_account=True), tmp_path / "Masters"
    an.upload(pgn("h4", Event="Private"), name="Masters")
    for name, text in {"a.pgn": FILE[0], "deep/b.pgn": FILE[3], ".git/c.pgn": FILE[2]}.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    with zipfile.ZipFile(folder / "more.zip", "w") as archive:
        archive.writestr("d.pgn", FILE[4])

    def run(*words):
        words = ["import", *words, "--user", "An", "--data-dir", tmp_path]
        return CliRunner().invoke(main, list(map(str, words)))

    done = run(folder, "--public")
    assert (done.exit_code, done.stdout) == (1, "Added: 3. Already here: 0. Problems: 1.\n")
    assert "b.pgn: Game 1, move 1... e4" in done.stderr
    assert sorted(Reader(app).found(source="shared")) == [*"145"]
    done = run(folder / "a.pgn", folder / "more.zip")
    assert (done.exit_code, done.stdout) == (0, "Added: 0. Already here: 2. Problems: 0.\n")


def test_the_report_of_one_that_waited_for_weeks_is_kept(app, an, monkeypatch):
    later = timekeeper.wall_time() + 30 * 86_400_000
    monkeypatch.setattr(timekeeper, "wall_time", lambda: later)
    take_up(app)
    with app.app_context():
        work.tidy_up()
    assert [each["state"] for each in an.get("imports")["imports"]] == ["done"]
