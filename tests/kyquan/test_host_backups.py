"""Backups that make themselves, and restoring one while the site runs."""

import io
import re
import sqlite3
import time
import zipfile
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path

import gevent
import pytest
import sqlalchemy as sa

from kyquan.accounts import users
from kyquan.db import backups, database, datafile, schema, shelf
from kyquan.factory import create_app
from kyquan.host import backing_up, overview
from kyquan.library import work as importing
from kyquan.play import timekeeper
from kyquan.settings import Settings
from tests.kyquan.host_support import host_of, person, upload
from tests.kyquan.library_support import Reader, pgn
from tests.kyquan.test_released_data import ANSWERED, write_site
from tests.support import refused

DAY = 24 * 3600
on_sqlite = pytest.mark.parametrize("app", ["sqlite"], indirect=True)


def names_in(file):
    with closing(sqlite3.connect(file)) as connection:
        return [name for (name,) in connection.execute("SELECT name FROM users ORDER BY id")]


def listed(host):
    return [each["name"] for each in host.get("/api/host/people").json["people"]][::-1]


def download(host):
    return host.get(f"/host/backups/{host.post('/api/host/backups').json['name']}").data


def restore(host, name):
    return host.post(f"/api/host/backups/{name}/restore").json.get("error")


def test_one_backup_a_day_once_there_is_someone(app):
    settings, noon = app.extensions["kyquan"].settings, datetime(2026, 5, 4, 12).timestamp()
    with app.app_context():
        backing_up.make_if_due(noon)
        assert shelf.listing(settings) == []
        for name, moment in (("An", noon), ("Bình", noon + 3600), ("Chi", noon + DAY)):
            users.name_guest(name, None)
            backing_up.make_if_due(moment)
    kept = [names_in(each.file) for each in shelf.listing(settings)]
    assert kept == [["An", "Bình", "Chi"], ["An"]]


@on_sqlite
def test_a_daily_backup_that_fails_is_shown_and_tried_again(app, monkeypatch):
    host = host_of(app)
    person(app, "An")
    with monkeypatch.context() as patch, app.app_context(), refused("no-room-for-backup"):
        patch.setattr(overview, "free_bytes", lambda: database.RESERVED_BYTES)
        backing_up.make_if_due(time.time())
    assert host.get("/api/host").json["has_backup_failed"]
    with app.app_context():
        app.extensions["kyquan"].host.next_look = 0
        backing_up.keep_daily()
        app.extensions["kyquan"].host.daily_backup.join()
    now = host.get("/api/host").json
    assert (now["has_backup_failed"], [each["kind"] for each in now["backups"]]) == (
        False,
        ["daily"],
    )


def test_backups_thin_out_with_age_and_a_holiday_or_a_wrong_clock_costs_none():
    kept, start = [], datetime(2025, 1, 1, 12).astimezone()
    for day in range(800):
        now = start + timedelta(days=day)
        kept.append(shelf.Backup(now, "daily", Path(str(day))))
        kept = sorted(set(kept) - set(shelf.unwanted(kept, now.timestamp())), reverse=True)
    ages = [(now - each.made_at).days for each in kept]
    assert ages[:7] == list(range(7))
    assert len(ages) <= 24
    assert sum(7 <= age < 35 for age in ages) >= 3
    assert 300 < ages[-1] < 366
    for years in (-5, 5):
        assert shelf.unwanted(kept, now.timestamp() + years * 365 * DAY) == []


def test_thinning_deletes_only_its_own_files(tmp_path):
    settings = Settings(tmp_path)
    for second in range(8):
        shelf.new_place(settings, "manual", DAY + second).touch()
    (own := shelf.folder(settings) / "before the cup.db").touch()
    shelf.thin(settings, 2 * DAY)
    assert [each.made_at.second for each in shelf.listing(settings)] == [7, 6, 5, 4, 3]
    assert own.exists()


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_an_older_site_is_saved_before_its_upgrade(request, tmp_path, kind):
    url = request.getfixturevalue("postgres").new_database() if kind == "postgresql" else None
    settings = Settings(tmp_path, database_url=url)
    with schema.opened_for_copying(settings.database) as engine, engine.begin() as connection:
        schema.migrate(connection, "0007")
        connection.execute(sa.text("INSERT INTO users (name) VALUES ('An')"))
    app = create_app(settings)
    (kept,) = shelf.listing(settings)
    assert (kept.kind, kept.file.name, names_in(kept.file)) == (
        "upgrade",
        "kyquan-version-0007.db",
        ["An"],
    )
    host = host_of(app)
    assert restore(host, kept.file.name) == ("cannot-restore" if url else None)
    assert listed(host) == ["An"]
    app.extensions["kyquan"].database.engine.dispose()


@pytest.mark.usefixtures("with_helpers")
def test_a_site_moves_to_a_new_laptop_with_everyone_logged_in(app, tmp_path):
    an, new = person(app, "An"), create_app(Settings(tmp_path / "new"))
    phone, host, tester = new.test_client(), host_of(new), person(new, "Tester")
    phone.set_cookie("kyquan", an.get_cookie("kyquan").value)
    assert phone.get("/api/me").status_code == 401
    found = upload(host, download(host_of(app))).json
    assert (found["people"], listed(host)) == (1, ["Tester"])

    assert restore(host, found["name"]) is None
    assert (listed(host), phone.get("/api/me").json["name"]) == (["An"], "An")
    assert tester.get("/api/me").status_code == 401  # though An now has the same id

    (replaced,) = (b for b in host.get("/api/host").json["backups"] if b["kind"] == "replaced")
    assert restore(host, replaced["name"]) is None
    assert tester.get("/api/me").json["name"] == "Tester"


@on_sqlite
def test_a_backup_from_the_release_is_restored(app, tmp_path):
    write_site(file := tmp_path / "released.db")
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript("PRAGMA page_size = 1024; VACUUM")
    host, an = host_of(app), app.test_client()
    assert restore(host, upload(host, file.read_bytes()).json["name"]) is None
    an.set_cookie("kyquan", ANSWERED["cookie"])
    assert an.get("/api/me").json["name"] == "Nguyễn Văn An"
    for path, text in ANSWERED["files"].items():
        assert an.get(path).text.split() == text.split()
    assert not host.get("/api/host").json["is_registration_open"]


@on_sqlite
def test_a_restore_neither_opens_a_locked_browser_nor_locks_an_open_one(app):
    earlier, copied = host_of(app), app.test_client()
    name = earlier.post("/api/host/backups").json["name"]
    copied.set_cookie("kyquan", earlier.get_cookie("kyquan").value)
    earlier.post("/api/host/lock")
    host, other = host_of(app), host_of(app)
    assert restore(host, name) is None
    assert [each.get("/api/host").status_code for each in (copied, host, other)] == [403, 200, 200]


@on_sqlite
def test_a_game_goes_back_with_its_clock_and_under_a_higher_version(app, monkeypatch):
    def move(client, step, text):
        socket = app.extensions["kyquan"].sockets.test_client(app, flask_test_client=client)
        message = {"id": game_id, "type": "move", "step": step, "move": text}
        assert socket.emit("act", message, callback=True)["ok"]
        return socket

    now = timekeeper.wall_time()
    monkeypatch.setattr(timekeeper, "wall_time", lambda: now)
    host, an, binh = host_of(app), person(app, "An"), person(app, "Bình")
    terms = {"game": "chess", "opponent": "friend", "side": "first", "clock": {"initial": 60}}
    game_id = an.post("/api/games", json=terms).json["id"]
    binh.post(f"/api/games/{game_id}/join")
    move(an, 0, "e2e4")
    move(binh, 1, "e7e5")
    name = host.post("/api/host/backups").json["name"]
    move(an, 2, "g1f3")
    socket, before = move(binh, 3, "b8c6"), an.get(f"/api/games/{game_id}").json

    now += DAY * 1000
    assert restore(host, name) is None
    with app.app_context():
        timekeeper.keep_time()
    after = an.get(f"/api/games/{game_id}").json
    assert (after["moves"], after["status"]) == (["e2e4", "e7e5"], "playing")
    assert after["version"] > before["version"]
    assert not socket.is_connected()
    move(an, 2, "d2d4")


@on_sqlite
def test_nobody_else_writes_during_a_restore_nor_after_it_for_an_earlier_request(app):
    def write(*, wait=None):
        with app.app_context():
            site.note_era()
            if wait is not None:
                wait.join()
            with refused("not-stored"):
                users.name_guest("Late", None)

    def restoring():
        with app.app_context(), site.sole_writer():
            gevent.spawn(write).get()
            users.name_guest("Restored", None)

    site = app.extensions["kyquan"].database
    restorer = gevent.Greenlet(restoring)
    earlier = gevent.spawn(write, wait=restorer)
    restorer.start()
    gevent.joinall([earlier, restorer], raise_error=True)
    assert listed(host_of(app)) == ["Restored"]


def changed(data, folder, script):
    (file := folder / "changed.db").write_bytes(data)
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(script)
    return file.read_bytes()


@on_sqlite
def test_a_wrong_file_is_refused_and_nothing_changes(app, tmp_path):
    host, an = host_of(app), person(app, "An")
    good, packed = download(host), io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("kyquan.db", good)
    scripts = {
        "DROP TABLE games": "not-a-backup",
        "ALTER TABLE users DROP COLUMN is_hidden": "not-a-backup",
        "DROP TABLE alembic_version": "not-a-backup",
        "DROP TABLE heartbeat": "not-a-backup",
        "UPDATE alembic_version SET version_num = '9999'": "backup-too-new",
        "DELETE FROM users; PRAGMA journal_mode = WAL": "backup-holds-nobody",
    }
    for data in (b"", b"1. e4 e5", good[: len(good) // 2], good[:-1], packed.getvalue()):
        assert upload(host, data).json["error"] == "not-a-backup"
    for script, code in scripts.items():
        assert upload(host, changed(good, tmp_path, script)).json["error"] == code, script
    assert an.get("/api/me").json["name"] == "An"
    assert [each.name[:6] for each in (tmp_path / "backups").iterdir()] == ["manual"]


@on_sqlite
def test_a_restore_that_fails_at_the_last_step_leaves_the_site_working(app, monkeypatch):
    def fail(*_):
        raise sqlite3.OperationalError("database or disk is full")

    host = host_of(app)
    name = host.post("/api/host/backups").json["name"]
    person(app, "An")
    monkeypatch.setattr(datafile, "overwrite", fail)
    assert restore(host, name) == "backup-failed"
    person(app, "Bình")
    assert listed(host) == ["An", "Bình"]


@on_sqlite
def test_the_library_goes_back_whole_and_gives_no_id_out_again(app):
    host, an = host_of(app), Reader(app, "An")
    kept = an.upload(pgn("1. e4", Event="Kept"), name="kept.pgn")
    waiting = an.upload(pgn("1. c4", Event="Waiting"), background=True)
    name = host.post("/api/host/backups").json["name"]
    lost = an.upload(pgn("1. d4", Event="Lost", White="Chi"), name="lost.pgn")
    assert an.explored().keys() == {"e2e4", "d2d4"}

    assert restore(host, name) is None
    assert (an.found(), an.found(player="chi"), [*an.explored()]) == (["Kept"], [], ["e2e4"])
    with app.app_context():
        assert importing.claim(timekeeper.wall_time()) == [waiting["id"]]
        importing.work_on(waiting["id"])
    later = an.upload(pgn("1. g3", Event="Later"), name="later.pgn")
    assert an.found() == ["Later", "Waiting", "Kept"]
    assert (an.status(kept["path"]), an.status(lost["path"])) == (200, 404)
    assert later["collection"] > lost["collection"]


def test_the_command_too_restores_under_higher_versions_and_ids(tmp_path):
    settings, file = Settings(tmp_path / "site"), tmp_path / "backup.db"
    an = Reader(app := create_app(settings), "An").arrive()
    game_id = an.post("games", game="chess", opponent="self")["id"]
    backups.back_up(settings, file)
    moved = an.send("act", id=game_id, type="move", step=0, move="e2e4")["state"]
    latecomer = Reader(app, "Bình")
    app.extensions["kyquan"].database.engine.dispose()
    backups.restore(settings, file)
    chi = Reader(create_app(settings), "Chi")
    state = chi.get(f"games/{game_id}")
    assert (state["moves"], state["version"] > moved["version"]) == ([], True)
    assert chi.id > latecomer.id


@on_sqlite
@pytest.mark.parametrize(
    "kind", ["application/x-www-form-urlencoded", "multipart/form-data; boundary=x"]
)
def test_an_upload_is_not_read_until_it_is_known_to_be_the_hosts(app, kind):
    for client, has_token, status in ((host_of(app), False, 400), (app.test_client(), True, 403)):
        token = re.search('"csrf_token" value="(.+?)"', client.get("/login").text)[1]
        reply = client.post(
            "/host/backups",
            input_stream=(body := io.BytesIO(b"x" * 100_000)),
            content_type=kind,
            headers={"X-CSRFToken": token if has_token else "guess"},
        )
        assert (reply.status_code, body.tell()) == (status, 0)
