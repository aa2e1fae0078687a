"""Helpers that tests in several folders use."""

import json
import os
import random
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
import websocket

from game.catalog import GAMES
from game.line import Line
from game.rules import Outcome, Refusal
from tools.environment import ROOT

CHESS, XIANGQI = GAMES["chess"], GAMES["xiangqi"]
JIEQI = GAMES["jieqi"]

# Short games that end in mate: Black wins the chess one, and Red the Xiangqi one.
MATES = {
    "chess": ["f2f3", "e7e5", "g2g4", "d8h4"],
    "xiangqi": ["b2e2", "a6a5", "e2e6", "a5a4", "h2h4", "a4b4", "h4e4"],
}


def required_program(name, package=None, advice=None):
    """A program's path. Without it the test skips, or in CI fails, and says how to install it."""
    elsewhere = ["/usr/games", "/usr/sbin", *map(str, Path("/usr/lib/postgresql").glob("*/bin"))]
    if path := shutil.which(name) or shutil.which(name, path=os.pathsep.join(elsewhere)):
        return path
    stop = pytest.fail if os.environ.get("CI") else pytest.skip
    advice = advice or f"Install it with: sudo apt-get install {package or name}"
    return stop(f"{name} is missing. {advice}")


def cases_folder():
    return ROOT / os.environ.get("KYQUAN_TEST_CASES", "../shared/cases")


def public_cases(name):
    """The lines of a file of public cases: other people's data, kept outside the project."""
    try:
        lines = (cases_folder() / name).read_text(encoding="utf-8").splitlines()
    except FileNotFoundError:
        pytest.skip(f"The public cases in {name} are not here: set KYQUAN_TEST_CASES")
    return [json.loads(line) for line in lines] if name.endswith(".jsonl") else lines


def perft_cases(game):
    """Each position of a public perft file, with its counts by depth."""
    for line in public_cases(f"{game}-perft.epd"):
        fen, *fields = line.split(";")
        yield fen.strip(), {int(field.split()[0][1:]): int(field.split()[1]) for field in fields}


def line_of(rules, fen, moves):
    """Play moves, each of which must be legal in a game that has not ended."""
    line = Line.starting_at(rules.set_up(fen or rules.start_fen))
    for move in moves.split() if isinstance(moves, str) else moves:
        assert not isinstance(rules.judge(line.recent), Outcome), f"over before {move}"
        rules.check_move(rules.parse_fen(line.fen), move)
        line = line.then(rules, move)
    return line


def random_game(rules, seed, plies, fen=None):
    """Each line of a seeded game of random moves, until it ends."""
    chance, line = random.Random(seed), line_of(rules, fen, [])
    for _ in range(plies):
        yield line
        if isinstance(rules.judge(line.recent), Outcome):
            return
        position = rules.parse_fen(line.fen)
        move = chance.choice(position.legal_moves)
        if rules.chance:
            move = rules.drawn(position, move, chance.getrandbits(32))
        line = line.then(rules, move)


@contextmanager
def refused(code):
    with pytest.raises(Refusal) as caught:
        yield
    assert caught.value.code == code


def open_wire(server, **options):
    """A bare WebSocket, on which Socket.IO has connected."""
    url = f"ws://127.0.0.1:{server.port}/socket.io/?EIO=4&transport=websocket"
    wire = websocket.create_connection(url, timeout=20, **options)
    wire.recv()
    wire.send("40")
    wire.recv()
    return wire


def assert_no_traceback(log):
    """With the whole log as the message, since pytest would cut the cause out of it."""
    assert "Traceback" not in log, log


def holds(whole, part):
    """Whether some JSON has all that another has. It may have more fields."""
    if isinstance(part, dict):
        return all(key in whole and holds(whole[key], value) for key, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


def start_and_fail(*options):
    """The one line that a server prints when it cannot start."""
    command = [sys.executable, "-m", "kyquan", "--host=127.0.0.1", "--no-browser", *options]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
    assert done.returncode == 1
    assert len((done.stdout + done.stderr).splitlines()) == 1, done.stderr
    return done.stderr
