"""The project, installed outside its checkout, plays a game."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from tests.support import MATES, required_program
from tools.engines import Engine
from tools.environment import ROOT
from tools.server import Server, wait_until

PIP = [sys.executable, "-m", "pip"]
OURS = ["game/**/*", "kyquan/**/*", "kyquan-*/METADATA", "kyquan-*/entry_points.txt"]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def commit_working_tree(copy):
    """A git repository of the files that a commit of the working tree would hold."""
    git = required_program("git")
    for name in run(
        git, "ls-files", "--cached", "--others", "--exclude-standard", cwd=ROOT
    ).splitlines():
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    author = ["-c", "user.name=Test", "-c", "user.email=test@localhost"]
    for arguments in (["init"], ["add", "."], [*author, "commit", "-m", "Copy"]):
        run(git, *arguments, cwd=copy)


def install(venv, *arguments, **options):
    """Returns the folder of packages."""
    run(sys.executable, "-m", "venv", "--without-pip", venv)
    pinned = ["--no-compile", "-c", ROOT / "constraints.txt"]
    run(*PIP, "--python", venv / "bin/python", "install", *pinned, *arguments, **options)
    return next(venv.glob("lib/*/site-packages"))


def without_npm(programs):
    """As on most people's computers, where the build must bring its own."""
    programs.mkdir()
    for name in ("git", "sh", "env"):
        (programs / name).symlink_to(Path(required_program(name)))
    return os.environ | {"PATH": str(programs)}


def contents(folder, *patterns):
    files = (file for pattern in patterns for file in folder.glob(pattern) if file.is_file())
    return {file.relative_to(folder): file.read_bytes() for file in files}


def test_a_wheel_and_a_git_address_install_the_same_and_it_plays(tmp_path, monkeypatch):
    commit_working_tree(repository := tmp_path / "repository")
    games = contents(repository, "game/**/*")
    address, bare = f"git+{repository.as_uri()}", without_npm(tmp_path / "programs")
    from_git = install(tmp_path / "other", "--no-deps", address, env=bare)
    run(*PIP, "wheel", "--no-deps", "--wheel-dir", tmp_path, repository)
    from_wheel = install(tmp_path / "venv", *tmp_path.glob("*.whl"))
    shutil.rmtree(repository)
    assert contents(from_wheel, "game/**/*") == games
    assert contents(from_git, *OURS) == contents(from_wheel, *OURS)

    program = tmp_path / "venv/bin/kyquan"
    monkeypatch.setenv("KYQUAN_CACHE_DIR", str(tmp_path / "cache"))
    with Engine("chess", f"{program} engine chess"):
        pass  # it compiles now, so that this need not wait for the server to compile both
    with Server(tmp_path, [program]) as server:
        player = server.player("An")
        for game, moves in MATES.items():
            state = player.post("games", game=game, opponent="self")
            for move in moves:
                state = player.move(state, move)
            assert state["outcome"]["reason"] == "checkmate"
        page = player.http.get(f"{server.url}/g/{state['id']}", headers={"Accept-Language": "vi"})
        assert "Ván của tôi" in page.text
        for path in ("js/pages/game.js", "vendor/chessboard.js", "vendor/pieces/brush/wk.svg"):
            assert player.http.get(f"{server.url}/static/{path}").ok
        assert "joining.webp" in player.http.get(f"{server.url}/guide/host").text
        assert player.http.get(f"{server.url}/static/guide/vi/joining.webp").ok
        state = player.post("games", game="chess", opponent="computer", side="second")
        assert wait_until(lambda: player.get(f"games/{state['id']}")["moves"], seconds=120)
