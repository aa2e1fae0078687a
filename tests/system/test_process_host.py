"""The host's page on a real server: the launcher's link, and a restore in the middle of play."""

import os
import subprocess
import sys
import threading
from itertools import count

from kyquan.settings import Settings
from tests.kyquan.host_support import new_secret
from tools.server import Player, wait_until


def test_the_launcher_opens_the_page_with_a_secret_that_it_prints_nowhere(tmp_path):
    opened, browser = tmp_path / "opened", tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" > {opened}\n')
    browser.chmod(0o755)
    options = ["--host=127.0.0.1", "--port=0", f"--data-dir={tmp_path}"]
    with subprocess.Popen(
        [sys.executable, "-m", "kyquan", *options],
        env=os.environ | {"BROWSER": str(browser)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as process:
        try:
            link = wait_until(lambda: opened.exists() and opened.read_text().strip(), seconds=120)
            url, secret = link.split("/host#")
            assert (host := Player(url)).post("host/enter", secret=secret) == {}
            assert host.post("host/stop") == {}
            assert secret.encode() not in process.communicate(timeout=30)[0]
        finally:
            process.terminate()
    assert process.returncode == 0


def test_a_restore_among_busy_people_and_a_thinking_computer(own_server):
    host, an = own_server.player(), own_server.player("An")
    host.post("host/enter", secret=new_secret(Settings(own_server.folder / "data")))
    state = an.post("games", game="chess", opponent="computer", level=1, side="first")
    an.move(state, "e2e4")
    name = host.post("host/backups")["name"]
    is_over, answers = threading.Event(), []

    def keep_coming():
        for number in count():
            answers.append(own_server.player().post("guest", name=f"Late {number}").get("error"))
            if is_over.wait(0.02):
                return

    crowd = threading.Thread(target=keep_coming)
    crowd.start()
    try:
        wait_until(lambda: answers)
        assert host.post(f"host/backups/{name}/restore") == {}
    finally:
        is_over.set()
        crowd.join()
    assert set(answers) <= {None, "not-stored"}
    assert "Late 0" not in [each["name"] for each in host.get("host/people?q=late 0")["people"]]
    an.next_event("disconnect")
    wait_until(lambda: len(an.get(f"games/{state['id']}")["moves"]) == 2, seconds=120)
    assert host.get("host")["errors"] == []
