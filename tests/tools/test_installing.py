"""A first `./run`: what it says when it fails, and a folder with a Vietnamese name."""

import os
import shutil
import socket
import subprocess
import sys

import pytest

from tools import systems
from tools.environment import ROOT
from tools.install_messages import cause_of


@pytest.fixture
def checkout(tmp_path):
    ignored = shutil.ignore_patterns(".*_cache", ".git", ".venv", "dist", "node_modules", "tests")
    return shutil.copytree(ROOT, tmp_path / "Cờ của cô Huyền", ignore=ignored)


def first_run(checkout, **environment):
    """-S hides our own packages, so this is a Python in which nothing is installed."""
    command = [sys.executable, "-S", checkout / "app.py", "--version"]
    environment = os.environ | {"LC_ALL": "C.UTF-8", "PYTHONPATH": ""} | environment
    del environment["KYQUAN_LANGUAGE"]
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=False)


def test_with_no_connection_it_says_so_and_leaves_nothing(checkout):
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        index = f"http://127.0.0.1:{unanswered.getsockname()[1]}"
        done = first_run(checkout, PIP_INDEX_URL=index, PIP_RETRIES="1", LC_ALL="vi_VN.UTF-8")
    assert done.returncode == 1
    assert done.stderr.endswith("Hãy kiểm tra kết nối mạng rồi chạy lại.\n")
    assert not (checkout / ".venv").exists()


def test_a_pin_with_no_wheel_is_named(checkout):
    (checkout / "constraints.txt").write_text("gevent==25.4.999\n")
    last_line = first_run(checkout).stderr.splitlines()[-1]
    assert f"No build of gevent was found for Python {systems.this_python()} on Linux" in last_line
    assert "connection" not in last_line


def test_a_python_that_is_too_new_is_told_which_to_use(monkeypatch):
    monkeypatch.setattr(systems, "this_python", lambda: "3.99")
    cause = cause_of("ERROR: No matching distribution found for numba>=0.62")
    assert "numba was found for Python 3.99" in cause
    assert f"Install Python {systems.pythons_here()[-1]}" in cause


def test_an_editable_install_is_found_under_a_vietnamese_name(checkout, tmp_path):
    venv = tmp_path / "venv"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", venv], check=True)
    pip = [sys.executable, "-m", "pip", "--python", venv / "bin/python", "install"]
    subprocess.run([*pip, "--no-deps", "--editable", checkout], check=True)
    # As on Windows: file names are Unicode, but the locale's encoding lacks their letters.
    legacy = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "1"}
    command = [venv / "bin/python", "-P", "-c", "import game; print(game.__file__)"]
    assert subprocess.check_output(command, env=legacy).decode().startswith(str(checkout))
