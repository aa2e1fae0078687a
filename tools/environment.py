"""The checkout's virtual environment. Nothing outside the standard library is installed yet."""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from importlib.metadata import distributions
from pathlib import Path

from tools.install_messages import cause_of, say

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

_INPUTS = ("pyproject.toml", "constraints.txt", "package-lock.json", "tools/build_hook.py")
_LINES_SHOWN = 25


def run_module(module: str, arguments: list[str]) -> int:
    """Run a module with this Python if its user installed the project, or else in `.venv`."""
    is_installed = any(distributions(name="kyquan")) and (ROOT / "static" / "vendor").is_dir()
    python = sys.executable
    is_our_venv = Path(sys.prefix).resolve() == VENV and any(VENV.glob("installed-*"))
    if is_our_venv or not is_installed:
        python = str(prepare())
    command = [python, "-m", module, *arguments]
    if os.name == "posix":
        os.execv(python, command)  # noqa: S606 (so that signals reach the server itself)
    # Ctrl+C reaches the server too. Interrupted, `call` would kill it before it had shut down.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


def prepare(extra: str = "") -> Path:
    """Make or update `.venv`, and return its Python. Once it is current, this needs no network."""
    inputs = b"".join((ROOT / name).read_bytes() for name in _INPUTS) + bytes(ROOT)
    digest = hashlib.sha256(inputs).hexdigest()
    stamp, base_stamp = VENV / f"installed-{extra or 'base'}", VENV / "installed-base"
    is_whole = PYTHON.exists() and (ROOT / "static" / "vendor").is_dir()
    if is_whole and stamp.exists() and stamp.read_text() == digest:
        return PYTHON

    print(say("installing"), flush=True)
    is_new = not VENV.exists()
    try:
        _install(extra)
    except BaseException:
        if is_new:  # or the next try would use it, even if it was started with another Python
            shutil.rmtree(VENV, ignore_errors=True)
        raise
    for each in (stamp, base_stamp):
        each.write_text(digest)
    return PYTHON


def _install(extra: str) -> None:
    has_pip = PYTHON.exists() and any(PYTHON.parent.glob("pip*"))
    if not has_pip:
        _step(sys.executable, "-m", "venv", str(VENV))
    # Compiling Numba or gevent would fail too, but later, and with a page of errors.
    target = ["--editable", f".[{extra}]"] if extra else ["--only-binary=:all:", "--editable", "."]
    _step(str(PYTHON), "-m", "pip", "install", "-c", "constraints.txt", *target)


def _step(*command: str) -> None:
    done = subprocess.run(
        command,
        cwd=ROOT,
        env=os.environ | {"PYTHONUTF8": "1"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    if done.returncode:
        ending = "\n".join(done.stdout.splitlines()[-_LINES_SHOWN:])
        sys.exit(f"{ending}\n\n{say('failed')} {cause_of(done.stdout)}")
