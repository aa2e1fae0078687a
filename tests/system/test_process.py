"""Starting, stopping and losing the server's process."""

import os
import signal
import socket
import subprocess
import sys

import psutil
import pytest
import requests

from tests.support import GAMES, start_and_fail
from tools.benchmarks import crashes
from tools.environment import ROOT
from tools.server import Server, have_ended, wait_until


def test_a_busy_port_gives_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        line = start_and_fail(f"--port={port}", f"--data-dir={tmp_path}")
    assert f"Port {port} is in use" in line
    assert "--port" in line


@pytest.mark.parametrize(
    ("spoilt", "cause", "advice"),
    [("data", "Cannot write", "--data-dir"), ("data/kyquan.db", "is damaged", "kyquan restore")],
)
def test_an_unusable_data_folder_gives_one_line(tmp_path, spoilt, cause, advice):
    (tmp_path / spoilt).parent.mkdir(exist_ok=True)
    (tmp_path / spoilt).write_text("Neither a folder nor a database. " * 20)
    line = start_and_fail("--port=0", f"--data-dir={tmp_path / 'data'}")
    assert cause in line
    assert advice in line


@pytest.mark.usefixtures("compiled_engines")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_app_py_says_where_it_is_and_stops_cleanly(tmp_path, stop):
    with Server(tmp_path, [sys.executable, ROOT / "app.py"]) as server:
        server.await_engines()
        engines = psutil.Process(server.process.pid).children()
        server.process.send_signal(stop)
        assert server.process.wait(20) == 0
    printed = server.log.read_text()
    assert server.url in printed
    assert "█" in printed
    assert printed.endswith("Press Ctrl+C to stop.\n")
    assert len(engines) == len(GAMES)
    assert have_ended(engines)


def test_it_opens_a_browser_at_its_own_address(tmp_path, compiled_engines):
    browser = tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{tmp_path}/opened"\n')
    browser.chmod(0o755)
    command = [
        sys.executable,
        "-m",
        "kyquan",
        "--host=127.0.0.1",
        "--port=0",
        f"--data-dir={tmp_path}",
    ]
    with subprocess.Popen(command, env=os.environ | {"BROWSER": str(browser)}) as process:
        try:
            opened = tmp_path / "opened"
            url = wait_until(lambda: opened.exists() and opened.read_text().strip())
            assert "Kỳ Quán" in requests.get(url, timeout=30).text
        finally:
            process.terminate()


def test_people_play_while_the_engines_compile(tmp_path):
    with Server(tmp_path, environment={"KYQUAN_CACHE_DIR": str(tmp_path / "cold")}) as server:
        player = server.player("An")
        state = player.move(player.post("games", game="chess", opponent="self"), "e2e4")
        assert state["moves"] == ["e2e4"]
        assert player.get("computer") == {"ready": dict.fromkeys(GAMES, False)}


@pytest.mark.usefixtures("compiled_engines")
def test_a_killed_server_loses_nothing_resumes_its_games_and_leaves_no_engine(tmp_path):
    counts, _ = crashes.run(tmp_path, kills=2)
    for kind in ("moves", "homework answers", "results", "imports", "searches cut short"):
        assert counts[kind] > 0


def test_killed_engines_are_replaced(own_server):
    own_server.await_engines()
    for engine in own_server.engines():
        engine.kill()
    player = own_server.player("An")
    state = player.post("games", game="chess", opponent="computer", side="second")
    assert len(wait_until(lambda: player.get(f"games/{state['id']}")["moves"], seconds=60)) == 1
