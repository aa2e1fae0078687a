"""What a double-click needs: a port that is free, and no second server."""

import os
import socket
import subprocess
import sys
from contextlib import closing

import requests

from kyquan.cli import ports
from tools.server import wait_until


def test_with_no_port_given_it_takes_the_next_that_is_free(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken, ports.listen("127.0.0.1", 0) as spare:
        busy, free = taken.getsockname()[1], spare.getsockname()[1]
        monkeypatch.setattr(ports, "USUAL", [busy, free])
        with closing(ports.listen("127.0.0.1", None)) as any_other:
            assert any_other.getsockname()[1] not in (busy, free)
        spare.close()
        with closing(ports.listen("127.0.0.1", None)) as listener:
            assert listener.getsockname()[1] == free
        assert ports.is_taken_on_loopback(busy)
        assert not ports.is_taken_on_loopback(free)


def launch(folder):
    browser = folder / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" >> "{folder}/opened"\n')
    browser.chmod(0o755)
    options = ["--host=127.0.0.1", "--port=0", f"--data-dir={folder / 'data'}"]
    environment = os.environ | {"BROWSER": str(browser)}
    return subprocess.Popen([sys.executable, "-m", "kyquan", *options], env=environment)


def sites_opened(folder):
    lines = (folder / "opened").read_text().split() if (folder / "opened").exists() else []
    return ["/".join(line.split("/")[:3]) for line in lines]


def test_a_second_start_opens_the_running_site(own_server):
    assert launch(own_server.folder).wait(120) == 0
    assert sites_opened(own_server.folder) == [own_server.url]


def test_two_starts_at_once_leave_one_server_and_both_open_it(tmp_path, compiled_engines):
    both = [launch(tmp_path), launch(tmp_path)]
    try:
        wait_until(lambda: len(sites_opened(tmp_path)) == 2, seconds=120)
        (site,) = set(sites_opened(tmp_path))
        wait_until(lambda: {each.poll() for each in both} == {None, 0})
        assert requests.get(f"{site}/healthz", timeout=30).ok
    finally:
        for each in both:
            each.terminate()
            each.wait(30)
