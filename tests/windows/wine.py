"""The Windows download, unzipped, in a Wine of its own."""

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import requests

from tests.support import required_program
from tools.environment import ROOT
from tools.server import Player, wait_until
from tools.windows.package import FOLDER, PYTHON

HERE = Path(__file__).parent
FOR_TESTS = ("chess", "psutil", "pyffish", "pytest", "requests", "websocket-client")


def on_drive(path):
    return "Z:" + str(path).replace("/", "\\")


class Wine:
    def __init__(self, folder):
        self.folder, self.program = folder, required_program("wine", "wine wine64")
        # Wine hands an address to xdg-open, which here only notes it down.
        self.opened, opener = folder / "opened", folder / "xdg-open"
        self.opened.touch()
        opener.write_text(f'#!/bin/sh\necho "$1" >> "{self.opened}"\n')
        opener.chmod(0o755)
        self.environment = {
            "PATH": f"{folder}:{os.environ['PATH']}",
            "HOME": str(folder),
            "LANG": "C.UTF-8",
            "WINEPREFIX": str(folder / "prefix"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml,winemenubuilder.exe=",
            "KYQUAN_HOST": "127.0.0.1",
            "PYTHONHOME": "C:\\another\\python",  # which the download must ignore
        }
        # Apart from our terminal, which Wine would take for its console.
        self.options = {"env": self.environment, "start_new_session": True}

    def __enter__(self):
        (self.folder / "prefix").mkdir(exist_ok=True)
        self._quietly("wineserver", "--persistent")  # or it would start afresh for every command
        self._quietly("wineboot")
        return self

    def __exit__(self, *_):
        self._quietly("wineserver", "--kill")  # the programs of this prefix alone

    def _quietly(self, name, *options):
        """What these leave running would hold a pipe open."""
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        subprocess.run([required_program(name), *options], check=True, **self.options, **quiet)

    @property
    def data(self):
        return next(self.folder.glob("prefix/drive_c/users/*/AppData/Local/kyquan"))

    def run(self, *command, **options):
        done = subprocess.run(
            [self.program, *command],
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            check=False,
            **self.options | {"input": "", "timeout": 900} | options,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout


class Download:
    def __init__(self, wine, archive, place):
        self.wine, self.folder = wine, place / FOLDER
        with zipfile.ZipFile(archive) as zipped:
            zipped.extractall(place)
        self.command = ["cmd", "/c", "call", on_drive(self.folder / "KyQuan.cmd")]
        self.log = wine.folder / "window.log"

    def add_test_packages(self, target):
        """Beside the download, which must need none of them."""
        windows = ["--python-platform=x86_64-pc-windows-msvc", f"--python-version={PYTHON}"]
        install = [sys.executable, "-m", "uv", "pip", "install", "--quiet", *windows]
        places = ["--python", sys.executable, "--target", target, "-c", ROOT / "constraints.txt"]
        subprocess.run([*install, *places, *FOR_TESTS], check=True)
        # Wheels written in Rust get random bytes from a library that Wine 8 lacks. This one passes
        # the call on to an older function.
        (target / "library.def").write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
        link = [required_program("ld", "binutils"), "-m", "i386pep", "--shared", "--entry=0"]
        subprocess.run([*link, "-o", "bcryptprimitives.dll", "library.def"], cwd=target, check=True)
        self.test_packages = target

    def script(self, name, *arguments, **options):
        start = (
            "import os, runpy, sys; sys.path.append(sys.argv[1]);"
            " os.add_dll_directory(sys.argv[1]);"
            " del sys.argv[:2]; runpy.run_path(sys.argv[0], run_name='__main__')"
        )
        python = [self.folder / "python/python.exe", "-X", "utf8", "-c", start]
        given = [on_drive(self.test_packages), on_drive(HERE / name), *map(str, arguments)]
        return self.wine.run(*python, *given, **options)

    def processes(self):
        return json.loads(self.script("inside.py", "list"))

    def double_click(self):
        """Returns the window's process, and the address at which it opened a browser."""
        self.wine.opened.write_text("")
        pipe, command = subprocess.PIPE, [self.wine.program, *self.command]
        window = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT, **self.wine.options
        )
        window.stdin.close()
        with self.log.open("ab") as log:  # through a pipe, since Wine cannot give Python a file
            subprocess.Popen(["cat"], stdin=window.stdout, stdout=log)

        def opened():
            assert window.poll() in (None, 0), self.log.read_text()
            return self.wine.opened.read_text().strip()

        return window, wait_until(opened, seconds=300)


def site_at(opened):
    """A client of the site that a browser was sent to."""
    url = "/".join(opened.split("/")[:3])
    assert "Kỳ Quán" in requests.get(url, timeout=120).text
    return Player(url)
