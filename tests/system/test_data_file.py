"""The one file that a host copies, and all that can happen to it."""

import shutil
import signal
import sqlite3
import subprocess
from contextlib import closing, suppress

import pytest
import requests
from click.testing import CliRunner

from kyquan.cli.main import main
from kyquan.factory import create_app
from kyquan.settings import Settings, StartupError
from tests.support import required_program, start_and_fail
from tools.environment import ROOT
from tools.server import wait_until


def play(server):
    player = server.player("An")
    return player, player.move(player.post("games", game="chess", opponent="self"), "e2e4")


def plies_in_a_copy(server):
    copy = shutil.copy(server.folder / "data/kyquan.db", server.folder / "copy.db")
    with closing(sqlite3.connect(copy)) as connection, suppress(sqlite3.DatabaseError):
        return connection.execute("SELECT sum(plies) FROM games").fetchone()[0]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_the_file_alone_holds_everything_while_running_and_after_a_stop(own_server, stop):
    player, state = play(own_server)
    wait_until(lambda: plies_in_a_copy(own_server) == 1)
    player.move(state, "e7e5")
    own_server.process.send_signal(stop)
    assert own_server.process.wait(20) == 0
    assert plies_in_a_copy(own_server) == 2
    assert not (own_server.folder / "data/kyquan.db-wal").exists()


def test_the_log_is_synced_again_and_again_but_not_by_the_thread_that_moves(own_server):
    player, state = play(own_server)
    wait_until(lambda: plies_in_a_copy(own_server) == 1)
    trace, pid = own_server.folder / "trace", own_server.process.pid
    options = ["-f", "-y", "-e", "trace=fsync,fdatasync", "-o", trace, "-p", str(pid)]
    with subprocess.Popen([required_program("strace"), *options]) as tracer:
        try:
            for syncs, move in enumerate(["e7e5", "g1f3", "b8c6"], 1):
                wait_until(lambda n=syncs: trace.exists() and trace.read_text().count("-wal") >= n)
                state = player.move(state, move)
        finally:
            tracer.terminate()
    assert str(pid) not in {line.split()[0] for line in trace.read_text().splitlines()}


@pytest.mark.parametrize("lost", ["data", "data/kyquan.db"])
def test_nothing_is_played_into_a_file_that_has_gone(own_server, lost):
    player, state = play(own_server)
    away = (own_server.folder / lost).rename(own_server.folder / "away")
    assert player.act(state, "move", step=1, move="e7e5")["error"] == "not-stored"
    assert requests.get(f"{own_server.url}/healthz", timeout=30).status_code == 503
    assert "kyquan.db is gone" in own_server.log.read_text()
    assert not (own_server.folder / lost).exists()
    away.rename(own_server.folder / lost)
    assert player.move(state, "c7c5")["moves"] == ["e2e4", "c7c5"]


def test_a_second_server_on_the_same_folder_says_where_the_first_is(own_server):
    for port in (0, own_server.port):
        line = start_and_fail(f"--port={port}", f"--data-dir={own_server.folder / 'data'}")
        assert f"already running at {own_server.url}" in line


def command(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def make_site(folder, *names):
    app = create_app(Settings(folder))
    for name in names:
        app.test_client().post("/api/guest", json={"name": name})
    app.extensions["kyquan"].database.engine.dispose()
    return folder / "kyquan.db"


NEWEST = max((ROOT / "migrations/versions").glob("*.py")).name[:4].encode()
DAMAGES = {
    "emptied": lambda data: b"",
    "cut short": lambda data: data[: len(data) // 2],
    "overwritten in the middle": lambda data: data[:16384] + bytes(8192) + data[24576:],
    "changed in a row, but not in its index": lambda data: data.replace(NEWEST, b"0007", 1),
    "no database": lambda data: b"Dear diary " * 500,
}


@pytest.mark.parametrize("damage", DAMAGES)
def test_a_damaged_file_is_not_served_saved_or_restored_and_can_be_replaced(tmp_path, damage):
    file, good, bad = make_site(tmp_path / "data", "An"), tmp_path / "good.db", tmp_path / "bad.db"
    place = f"--data-dir={file.parent}"
    assert command("backup", good, place).exit_code == 0
    file.write_bytes(damaged := DAMAGES[damage](good.read_bytes()))
    with pytest.raises(StartupError, match=r"is damaged.*kyquan restore"):
        create_app(Settings(file.parent))
    assert "is damaged" in command("backup", bad, place).output
    assert (bad.exists(), file.read_bytes()) == (False, damaged)
    bad.write_bytes(damaged)
    assert "Nothing was changed" in command("restore", bad, place).output
    assert command("restore", good, place).exit_code == 0
    assert sqlite3.connect(file).execute("SELECT name FROM users").fetchall() == [("An",)]


def test_a_restore_keeps_the_log_of_a_file_that_is_gone(tmp_path):
    backup = make_site(tmp_path, "An").rename(tmp_path / "moved.db")
    (tmp_path / "kyquan.db-wal").write_bytes(b"the last games")
    assert command("restore", backup, f"--data-dir={tmp_path}").exit_code == 0
    (kept,) = tmp_path.glob("before-restore-*/kyquan.db-wal")
    assert kept.read_bytes() == b"the last games"


def test_no_new_site_is_begun_where_the_file_has_been_taken_away(tmp_path):
    kept = make_site(tmp_path, "An").rename(tmp_path / "moved.db")
    with pytest.raises(StartupError, match="it is missing"):
        create_app(Settings(tmp_path))
    assert command("restore", kept, f"--data-dir={tmp_path}").exit_code == 0
    create_app(Settings(tmp_path))


@pytest.mark.parametrize("left", [None, b""])
def test_no_new_site_is_begun_over_a_log(tmp_path, left):
    (tmp_path / "kyquan.db-wal").write_bytes(b"an evening")
    if left is not None:
        (tmp_path / "kyquan.db").write_bytes(left)
    with pytest.raises(StartupError, match="is damaged"):
        create_app(Settings(tmp_path))
    assert (tmp_path / "kyquan.db-wal").read_bytes() == b"an evening"


def test_a_copy_that_has_lost_everything_with_its_log_is_not_restored(tmp_path):
    hollow, site = make_site(tmp_path / "hollow"), make_site(tmp_path / "data", "An")
    assert "holds nobody" in command("restore", hollow, f"--data-dir={site.parent}").output
