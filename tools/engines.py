"""Starts any UCI engine, ours or a peer, and speaks to it in our coordinates."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Sequence
from typing import NamedTuple, Self

MATE = 30_000

# Each peer is a Debian package of the same name: its arguments, and its options by game.
PEERS: dict[str, tuple[list[str], dict[str, dict[str, str]]]] = {
    "stockfish": ([], {"chess": {}}),
    "fairy-stockfish": ([], {"chess": {}, "xiangqi": {"UCI_Variant": "xiangqi"}}),
    "gnuchess": (["--uci"], {"chess": {"OwnBook": "false"}}),
}


class EngineDied(Exception):
    """Its next `new_game` starts it again."""


class Answer(NamedTuple):
    move: str
    score: int  # for the side to move; a mate in n moves is MATE - n
    nodes: int


def find_peer(name: str) -> str | None:
    return shutil.which(name) or shutil.which(name, path="/usr/games")


class Engine:
    def __init__(self, game: str, spec: str) -> None:
        """`spec` is `kyquan`, a peer's name or a command line, then any `,Option=value`."""
        name, *settings = spec.split(",")
        options = dict(setting.split("=") for setting in settings)
        if name == "kyquan":
            command = [sys.executable, "-m", "kyquan", "engine", game]
        elif name in PEERS:
            arguments, by_game = PEERS[name]
            if (program := find_peer(name)) is None:
                raise SystemExit(f"{name} is not installed: sudo apt-get install {name}")
            command, options = [program, *arguments], by_game[game] | options
        else:
            command = shlex.split(name, posix=os.name == "posix")
        # Fairy-Stockfish counts Xiangqi's ranks from 1.
        self._rank_shift = int(options.get("UCI_Variant") == "xiangqi")
        self._name, self._command, self._options = name, command, options
        self._start()

    def _start(self) -> None:
        self.process = subprocess.Popen(
            self._command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1
        )
        self.ask("uci", "uciok")
        for option, value in self._options.items():
            self.send(f"setoption name {option} value {value}")
        self.new_game()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        try:
            self.process.communicate("quit\n", timeout=5)
        except subprocess.TimeoutExpired:
            self.process.kill()

    def send(self, text: str) -> None:
        print(text, file=self.process.stdin, flush=True)

    def ask(self, text: str, until: str) -> list[str]:
        """Send a command, and return the lines up to the one that begins with `until`."""
        self.send(text)
        lines = []
        for line in self.process.stdout or ():
            lines.append(line.strip())
            if line.startswith(until):
                return lines
        raise EngineDied(f"{self._name} exited with {self.process.wait()} after {lines[-1:]}")

    def new_game(self) -> None:
        if self.process.returncode is not None:
            self._start()
        self.ask("ucinewgame\nisready", "readyok")

    def think(self, fen: str, moves: Sequence[str], limit: str) -> Answer:
        """`limit` is what follows `go`, such as `movetime 100`."""
        played = _shift_ranks(" ".join(moves), self._rank_shift)
        position = f"position fen {fen} moves {played}".removesuffix(" moves ")
        *infos, last = self.ask(f"{position}\ngo {limit}", "bestmove")
        text = "\n".join(infos[-12:])
        unit, value = (re.findall(r"score (cp|mate) (-?\d+)", text) or [("cp", 0)])[-1]
        score = int(value) if unit == "cp" else (MATE if int(value) > 0 else -MATE) - int(value)
        nodes = int((re.findall(r"nodes (\d+)", text) or [0])[-1])
        return Answer(_shift_ranks(last.split()[1], -self._rank_shift), score, nodes)


def _shift_ranks(moves: str, shift: int) -> str:
    return re.sub(r"\d+", lambda rank: str(int(rank.group()) + shift), moves) if shift else moves
