"""The Windows download, built as a release is, and run under Wine, which is not Windows."""

import re
import shutil
import socket
import sqlite3
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress

import pytest

from kyquan.work.windows import LOW_PRIORITY
from tests.support import assert_no_traceback, required_program
from tests.windows.wine import Download, Wine, site_at
from tools.environment import ROOT
from tools.server import wait_until

GAMES = ("chess", "xiangqi")


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    required_program("wine", "wine wine64")
    required_program("micromamba", advice="It is one file: see docs/windows.md.")
    file = tmp_path_factory.mktemp("dist") / "kyquan-windows.zip"
    subprocess.run([sys.executable, "-m", "tools.windows.package", file], cwd=ROOT, check=True)
    return file


@pytest.fixture
def download(archive, tmp_path):
    with Wine(tmp_path) as wine:
        unzipped = Download(wine, archive, tmp_path / "Cờ của cô Huyền (bản 1)")
        unzipped.add_test_packages(tmp_path / "for-tests")
        yield unzipped
    shutil.rmtree(tmp_path)  # a gigabyte


# One test, since each would be given to another worker, which would build and compile again.
def test_the_download_from_unzipping_to_upgrading(archive, download, subtests):
    with subtests.test("what it holds"):
        check_contents(archive)
    with subtests.test("the pure tests"):
        # The engine's own tests would compile it again, with bounds checks. It plays below.
        printed = download.script("pure.py", "tests/game", "--ignore=tests/game/engine", cwd=ROOT)
        assert int(re.search(r"(\d+) passed", printed)[1]) > 500

    def compiled(game):
        return "readyok" in download.wine.run(*download.command, "engine", game, input="isready\n")

    with ThreadPoolExecutor() as threads:  # now, or the server would compile its other engines too
        assert all(threads.map(compiled, GAMES))
    with ExitStack() as stack:
        with suppress(OSError):  # someone else has it already
            stack.enter_context(socket.create_server(("127.0.0.1", 8000)))
        window, opened = download.double_click()
    player = site_at(opened)
    assert not player.url.endswith(":8000")
    player.post("guest", name="Huyền")
    played = [play_the_computer(player, game) for game in GAMES]
    player.disconnect()

    second, opened_again = download.double_click()
    assert second.wait(120) == 0
    assert site_at(opened_again).url == player.url

    server, children = server_and_children(download)
    assert {each["nice"] for each in children} == {LOW_PRIORITY} != {server["nice"]}
    download.script("inside.py", "close", server["pid"])
    assert window.wait(60) == 0
    wait_until(lambda: not download.processes())
    check_whole(download.wine.data)

    shutil.rmtree(download.folder.parent)
    newer = Download(download.wine, archive, download.folder.parent.with_name("Bản mới"))
    newer.test_packages = download.test_packages
    window, opened = newer.double_click()
    player.url = site_at(opened).url
    assert [player.get(f"games/{state['id']}")["moves"] for state in played] == [
        state["moves"] for state in played
    ]
    assert player.post("games", game="chess", opponent="self")["seats"]["first"]["name"] == "Huyền"

    # In a new folder the engines compile again, in children that do not read the server's pipes.
    wait_until(lambda: "game.engine.compiling" in str(newer.processes()), seconds=300)
    newer.script("inside.py", "kill", server_and_children(newer)[0]["pid"])
    assert newer.processes() == []
    assert_no_traceback(newer.log.read_text())


def check_contents(archive):
    assert archive.stat().st_size < 150_000_000
    with zipfile.ZipFile(archive) as zipped:
        names = zipped.namelist()
    assert {name.split("/")[0] for name in names} == {"KyQuan"}
    assert max(map(len, names)) < 140  # of the 260 letters that Explorer allows a path
    assert "KyQuan/python/msvcp140.dll" in names  # Wine has its own, and would not miss it
    licensed = {name.split("/")[2].lower() for name in names if name.startswith("KyQuan/licences/")}
    assert licensed >= {"python", "vc14_runtime", "openssl", "numba", "llvmlite", "kyquan", "pages"}


def play_the_computer(player, game):
    state = player.post("games", game=game, opponent="computer", side="first", level=3)
    for plies in (2, 4, 6):
        player.move(state, state["legal"][0])

        def answered(state=state, plies=plies):
            latest = player.get(f"games/{state['id']}")
            return len(latest["moves"]) == plies and latest

        state = wait_until(answered, seconds=300)
    return state


def server_and_children(download):
    processes = download.processes()
    (server,) = (each for each in processes if each["cmdline"][-1] == "kyquan")
    return server, [each for each in processes if "-P" in each["cmdline"]]


def check_whole(data):
    assert not (data / "kyquan.db-wal").exists()
    with closing(sqlite3.connect(data / "kyquan.db")) as database:
        assert database.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        assert database.execute("SELECT count(*) FROM games").fetchone() == (len(GAMES),)
