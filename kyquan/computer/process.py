"""One engine, as a child process that speaks UCI."""

import os
import re
import subprocess
import sys
from contextlib import suppress
from typing import NamedTuple

import gevent

from game.line import Line

OUR_ENGINE = (sys.executable, "-P", "-m", "kyquan", "engine")

_COMPILE_SECONDS = 600  # a first start, on a slow laptop
_LATE_SECONDS = 4
_VARIED_PLIES = 8
_MATE = 30_000


class EngineFailure(Exception):
    """The engine died, hung or talked nonsense."""


class Thought(NamedTuple):
    move: str
    score: int  # in hundredths of a pawn, for the side to move


class EngineProcess:
    def __init__(self, command: list[str]) -> None:
        # In its own session, Ctrl+C reaches only the server. It ends when its input closes.
        self._child = subprocess.Popen(  # noqa: S603 (the command is ours)
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
        )
        if hasattr(os, "setpriority"):
            with suppress(OSError):  # people's games come before the computer's thinking
                os.setpriority(os.PRIO_PROCESS, self._child.pid, 5)

    @property
    def is_alive(self) -> bool:
        return self._child.poll() is None

    def warm_up(self) -> None:
        self._ask("uci\nisready", "readyok", _COMPILE_SECONDS)

    def think(self, line: Line, level: int, milliseconds: int, *, is_varied: bool) -> Thought:
        first, *later = line.recent
        request = (
            f"setoption name Level value {level}\n"
            f"setoption name VariedPlies value {_VARIED_PLIES if is_varied else 0}\n"
            f"position fen {first.fen} moves {' '.join(visit.move for visit in later)}\n"
            f"go movetime {milliseconds}"
        )
        reply = self._ask(request, "bestmove", milliseconds / 1000 + _LATE_SECONDS)
        if not (best := re.search(r"^bestmove (\S+)", reply, re.MULTILINE)):
            raise EngineFailure("it named no move")
        unit, value = (re.findall(r"score (cp|mate) (-?\d+)", reply) or [("cp", 0)])[-1]
        score = int(value) if unit == "cp" else _MATE if int(value) > 0 else -_MATE
        return Thought(best.group(1), score)

    def kill(self) -> None:
        self._child.kill()
        self._child.wait()

    def _ask(self, request: str, until: str, seconds: float) -> str:
        assert self._child.stdin and self._child.stdout  # noqa: S101, PT018 (both are pipes)
        lines = []
        try:
            with gevent.Timeout(seconds, EngineFailure(f"it gave no {until} in {seconds:.0f} s")):
                self._child.stdin.write(f"{request}\n".encode())
                self._child.stdin.flush()
                for line in self._child.stdout:
                    lines.append(line.decode(errors="replace"))
                    if lines[-1].startswith(until):
                        return "".join(lines)
        except OSError as error:
            raise EngineFailure("its pipe broke") from error
        raise EngineFailure("it exited")
