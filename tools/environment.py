"""The checkout's virtual environment. Only the standard library can be imported here."""

import hashlib
import os
import subprocess
import sys
from importlib.metadata import distributions
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

_INPUTS = ("pyproject.toml", "constraints.txt", "package-lock.json", "tools/build_hook.py")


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
    try:
        return subprocess.call(command)
    except KeyboardInterrupt:
        return 0


def prepare(extra: str = "") -> Path:
    """Make or update `.venv`, and return its Python. Once it is current, this needs no network."""
    inputs = b"".join((ROOT / name).read_bytes() for name in _INPUTS) + bytes(ROOT)
    digest = hashlib.sha256(inputs).hexdigest()
    stamp, base_stamp = VENV / f"installed-{extra or 'base'}", VENV / "installed-base"
    is_whole = PYTHON.exists() and (ROOT / "static" / "vendor").is_dir()
    if is_whole and stamp.exists() and stamp.read_text() == digest:
        return PYTHON

    print("Installing into .venv. This needs the internet, once.", flush=True)
    if not (PYTHON.exists() and any(PYTHON.parent.glob("pip*"))):
        advice = "On Debian or Ubuntu: sudo apt-get install python3-venv"
        _step([sys.executable, "-m", "venv", str(VENV)], advice)
    target = f".[{extra}]" if extra else "."
    install = ["-m", "pip", "install", "--quiet", "-c", "constraints.txt", "--editable", target]
    _step([str(PYTHON), *install], "Check the connection, then run this again.")
    for each in (stamp, base_stamp):
        each.write_text(digest)
    return PYTHON


def _step(command: list[str], advice: str) -> None:
    if subprocess.call(command, cwd=ROOT):
        sys.exit(f"The installation failed. {advice}")
