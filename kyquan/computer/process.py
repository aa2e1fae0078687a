"""One engine, ours or another, as a child process that speaks UCI."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import gevent

from game.line import Line

OUR_ENGINE = (sys.executable, "-P", "-m", "kyquan", "engine")
MATE = 30_000  # mating in n moves scores MATE - n, and being mated in n scores n - MATE

_COMPILE_SECONDS = 600  # a first start, on a slow laptop
_LATE_SECONDS = 4
_NICENESS_AT_START = 2  # or on a busy machine it would take minutes to start
_VARIED_PLIES = 8
_INFO = re.compile(  # UCI leaves the order of the fields open
    r"info(?! string)(?=.* depth (\d+))(?=(?:.* multipv (\d+))?)"
    r"(?=.* score (cp|mate) (-?\d+))(?!.*bound).* pv((?: [a-z]\d\w+)+)"
)


class EngineFailure(Exception):
    """The engine died, hung or talked nonsense."""


class Thought(NamedTuple):
    move: str
    score: int  # in hundredths of a pawn, for the side to move


class Variation(NamedTuple):
    depth: int
    score: int  # as in Thought
    moves: tuple[str, ...]  # as the engine gave them: nothing has checked that they are legal


class EngineProcess:
    def __init__(self, game: str, command: Sequence[str], niceness: int) -> None:
        # In its own group, Ctrl+C reaches only the server. It ends when its input closes.
        # Not in its own session: Linux shares the processor between sessions, whatever is nice.
        self._child = subprocess.Popen(  # noqa: S603 (the command is ours or the operator's)
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, process_group=0
        )
        self._game, self._rank_shift = game, 0
        self._options: set[str] = set()
        self._niceness = niceness
        self._give_way(min(niceness, _NICENESS_AT_START))

    @property
    def is_alive(self) -> bool:
        return self._child.poll() is None

    def warm_up(self) -> None:
        introduction = "".join(self._ask("uci", "uciok", _COMPILE_SECONDS))
        self._options = set(re.findall(r"option name (\S+)", introduction))
        # An engine for many games, such as Fairy-Stockfish, counts ranks from 1 in all of them.
        self._rank_shift = int("UCI_Variant" in self._options and self._game != "chess")
        request = f"{self._setting(UCI_Variant=self._game)}isready"
        list(self._ask(request, "readyok", _COMPILE_SECONDS))
        self._give_way(self._niceness)

    def think(self, line: Line, level: int, milliseconds: int, *, is_varied: bool) -> Thought:
        """The move that a level chooses."""
        settings = self._setting(
            Level=level, MultiPV=1, VariedPlies=_VARIED_PLIES if is_varied else 0
        )
        *infos, last = self._go(settings, line, milliseconds, "")
        if len(last.split()) < 2:
            raise EngineFailure("it named no move")
        scores = [found[1].score for text in infos if (found := self._read_info(text))]
        return Thought(last.split()[1], scores[-1] if scores else 0)

    def analyse(
        self,
        line: Line,
        milliseconds: int,
        *,
        nodes: int | None = None,
        width: int = 1,
        report: Callable[[list[Variation]], None] = lambda _: None,
    ) -> list[Variation]:
        """The `width` best variations at full strength, best first, of a game that is not over.

        `report` hears of each variation as it improves.
        """
        limits = f" nodes {nodes}" if nodes else ""
        # Contempt favours whoever is to move, so a score would swing with every ply.
        settings = self._setting(Level=10, MultiPV=width, VariedPlies=0, Contempt=0)
        ranked: dict[int, Variation] = {}
        for text in self._go(settings, line, milliseconds, limits):
            if found := self._read_info(text):
                rank, latest = found
                ranked[rank] = _continued(latest, ranked.get(rank))
                report(_distinct(ranked))
        if not ranked:
            raise EngineFailure("it gave no variation")
        return _distinct(ranked)

    def stop(self) -> None:
        """End a search that another greenlet is waiting for."""
        self._send("stop")

    def kill(self) -> None:
        self._child.kill()
        self._child.wait()

    def _give_way(self, niceness: int) -> None:
        """People's games come before an engine's thinking."""
        if hasattr(os, "setpriority"):
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, self._child.pid, niceness)

    def _setting(self, **values: object) -> str:
        known = (name for name in values if name in self._options)
        return "".join(f"setoption name {name} value {values[name]}\n" for name in known)

    def _go(self, settings: str, line: Line, milliseconds: int, limits: str) -> Iterator[str]:
        first, *later = line.recent
        moves = self._shifted([visit.move for visit in later], 1)
        request = f"position fen {first.fen} moves {moves}\ngo movetime {milliseconds}{limits}"
        return self._ask(settings + request, "bestmove", milliseconds / 1000 + _LATE_SECONDS)

    def _read_info(self, text: str) -> tuple[int, Variation] | None:
        if not (found := _INFO.match(text.strip())):
            return None
        depth, rank, unit, value, moves = found.groups()
        score = int(value) if unit == "cp" else (MATE if int(value) > 0 else -MATE) - int(value)
        ours = tuple(self._shifted(moves.split(), -1).split())
        return int(rank or 1), Variation(int(depth), score, ours)

    def _shifted(self, moves: Sequence[str], direction: int) -> str:
        shift = direction * self._rank_shift
        return re.sub(r"\d+", lambda rank: str(int(rank.group()) + shift), " ".join(moves))

    def _send(self, request: str) -> None:
        assert self._child.stdin  # noqa: S101 (it is a pipe)
        try:
            self._child.stdin.write(f"{request}\n".encode())
            self._child.stdin.flush()
        except OSError as error:
            raise EngineFailure("its pipe broke") from error

    def _ask(self, request: str, until: str, seconds: float) -> Iterator[str]:
        """Each line of the reply, up to the one that begins with `until`."""
        assert self._child.stdout  # noqa: S101 (it is a pipe)
        self._send(request)
        deadline = time.monotonic() + seconds
        text = ""
        while not text.startswith(until):
            left = max(deadline - time.monotonic(), 0.001)
            with gevent.Timeout(left, EngineFailure(f"it gave no {until} in {seconds:.0f} s")):
                text = self._child.stdout.readline().decode(errors="replace")
            if not text:
                raise EngineFailure("it exited")
            yield text


def _continued(latest: Variation, earlier: Variation | None) -> Variation:
    """A search that is stopped may give only the start of a line that it gave whole before."""
    if earlier and earlier.moves[: len(latest.moves)] == latest.moves:
        return latest._replace(moves=earlier.moves)
    return latest


def _distinct(ranked: dict[int, Variation]) -> list[Variation]:
    """Half way through a depth, a move can still stand at its old rank too."""
    by_move: dict[str, Variation] = {}
    for rank in sorted(ranked):
        by_move.setdefault(ranked[rank].moves[0], ranked[rank])
    return list(by_move.values())
