"""The project, installed outside its checkout, plays a game."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import MATES, required_program
from tools.environment import ROOT
from tools.server import Server, wait_until


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def repository(tmp_path):
    """A git repository of the files that a commit of the working tree would hold."""
    git, copy = required_program("git"), tmp_path / "repository"
    for name in run(
        git, "ls-files", "--cached", "--others", "--exclude-standard", cwd=ROOT
    ).splitlines():
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    author = ["-c", "user.name=Test", "-c", "user.email=test@localhost"]
    for arguments in (["init"], ["add", "."], [*author, "commit", "-m", "Copy"]):
        run(git, *arguments, cwd=copy)
    return copy


@pytest.mark.parametrize(("source", "game"), [("wheel", "chess"), ("git", "xiangqi")])
def test_an_installed_copy_plays(tmp_path, repository, source, game):
    run(sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv")
    pip = [sys.executable, "-m", "pip"]
    install = [
        *pip,
        "--python",
        tmp_path / "venv/bin/python",
        "install",
        "-c",
        ROOT / "constraints.txt",
    ]
    if source == "wheel":
        run(*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, repository)
        run(*install, "--no-compile", *tmp_path.glob("*.whl"))
    else:
        # With no npm to be found, as on most people's computers, the build brings its own.
        programs = tmp_path / "programs"
        programs.mkdir()
        for name in ("git", "sh", "env"):
            (programs / name).symlink_to(Path(required_program(name)))
        without_npm = os.environ | {"PATH": str(programs)}
        run(*install, "--no-compile", f"git+{repository.as_uri()}", env=without_npm)
    shutil.rmtree(repository)

    cache = {"KYQUAN_CACHE_DIR": str(tmp_path / "cache")}
    with Server(tmp_path, [tmp_path / "venv/bin/kyquan"], cache) as server:
        player = server.player("An")
        state = player.post("games", game=game, opponent="self")
        for move in MATES[game]:
            state = player.move(state, move)
        assert state["outcome"]["reason"] == "checkmate"
        page = player.http.get(f"{server.url}/g/{state['id']}", headers={"Accept-Language": "vi"})
        assert "Ván của tôi" in page.text
        for path in ("js/pages/game.js", "vendor/chessboard.js", "vendor/pieces/brush/wk.svg"):
            assert player.http.get(f"{server.url}/static/{path}").ok
        state = player.post("games", game=game, opponent="computer", side="second")
        assert wait_until(lambda: player.get(f"games/{state['id']}")["moves"], seconds=400)
