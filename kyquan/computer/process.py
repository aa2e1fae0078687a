"""One engine, ours or another, as a child process that speaks UCI."""

import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import gevent

from game.catalog import VARIANTS
from game.line import Line
from game.rules import PASS
from kyquan.work import children

OUR_ENGINE = (sys.executable, "-P", "-m", "kyquan", "engine")
MATE = 30_000  # mating in n moves scores MATE - n, and being mated in n scores n - MATE

_COMPILE_SECONDS = 600  # a first start, on a slow laptop
_INTRODUCTION_SECONDS = 120
_LATE_SECONDS = 4
_LAST_WORDS_BYTES = 2000
_MOST_THREADS = 8
_NICENESS_AT_START = 2  # or on a busy machine it would take minutes to start
_VARIED_PLIES = 8
_INFO = re.compile(  # UCI leaves the order of the fields open
    r"info(?! string)(?=.* depth (\d+))(?=(?:.* multipv (\d+))?)"
    r"(?=.* score (cp|mate) (-?\d+))(?!.*bound).* pv((?: [a-z]\d\w+)+)"
)


# Is given the game and the line before each search, and may raise a Refusal.
Permit = Callable[[str, Line], None]


def anything_goes(_game: str, _line: Line) -> None:
    pass


class EngineFailure(Exception):
    """The engine died, hung or talked nonsense."""


class SearchResult(NamedTuple):
    move: str
    score: int  # in hundredths of a pawn, for the side to move


class Variation(NamedTuple):
    depth: int
    score: int  # as in SearchResult
    moves: tuple[str, ...]  # as the engine gave them: nothing has checked that they are legal


class EngineProcess:
    def __init__(self, game: str, command: Sequence[str], niceness: int) -> None:
        self.permit: Permit = anything_goes
        self.most_threads = self._threads = 1
        self.last_words = ""  # the end of its standard error, once it has been killed
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115 (`kill` closes it)
        self._search_began: float | None = None
        self._child = children.start(command, errors=self._errors)
        self.id = self._child.pid
        self._game, self._rank_shift = game, 0
        self._options: set[str] = set()
        self._niceness = niceness
        children.give_way(self._child, min(niceness, _NICENESS_AT_START))

    @property
    def is_alive(self) -> bool:
        return self._child.poll() is None

    @property
    def searched_seconds(self) -> float:
        """How long its search has run: 0 if there is none, or it has been told to stop."""
        return 0 if self._search_began is None else time.monotonic() - self._search_began

    def warm_up(self) -> None:
        introduction = "".join(self._ask("uci", "uciok", _INTRODUCTION_SECONDS))
        self._options = set(re.findall(r"option name (\S+)", introduction))
        if threads := re.search(r"option name Threads .*max (\d+)", introduction):
            self.most_threads = min(int(threads[1]), _MOST_THREADS)
        # An engine for many games, such as Fairy-Stockfish, counts ranks from 1 in all of them.
        variant = VARIANTS[self._game]
        counts_from_zero = variant.family == "xiangqi"
        self._rank_shift = int("UCI_Variant" in self._options and counts_from_zero)
        is_960 = str(variant.rules.castles_onto_rook).lower()
        request = f"{self._setting(UCI_Variant=variant.kernel, UCI_Chess960=is_960)}isready"
        list(self._ask(request, "readyok", _COMPILE_SECONDS))
        children.give_way(self._child, self._niceness)

    def think(self, line: Line, level: int, milliseconds: int, *, is_varied: bool) -> SearchResult:
        """The move that a level chooses."""
        settings = self._setting(
            Level=level, MultiPV=1, VariedPlies=_VARIED_PLIES if is_varied else 0
        )
        *infos, last = self._go(settings, line, milliseconds)
        if len(last.split()) < 2:
            raise EngineFailure("it named no move")
        scores = [found[1].score for text in infos if (found := self._read_info(text))]
        return SearchResult(last.split()[1], scores[-1] if scores else 0)

    def analyse(
        self,
        line: Line,
        milliseconds: int,
        *,
        nodes: int | None = None,
        width: int = 1,
        threads: int = 1,
        report: Callable[[list[Variation]], None] = lambda _: None,
    ) -> list[Variation]:
        """The `width` best variations at full strength, best first, of a game that is not over.

        `report` hears of each variation as it improves.
        """
        rules = VARIANTS[self._game].rules
        if PASS in rules.parse_fen(line.fen).legal_moves:  # as the giver of odds of moves must
            after = self.analyse(
                line.then(rules, PASS),
                milliseconds,
                nodes=nodes,
                threads=threads,
                report=lambda found: report(_after_a_pass(found)),
            )
            return _after_a_pass(after)
        limits = f" nodes {nodes}" if nodes else ""
        # Contempt favours whoever is to move, so a score would swing with every ply.
        settings = self._setting(Level=10, MultiPV=width, VariedPlies=0, Contempt=0)
        ranked: dict[int, Variation] = {}
        for text in self._go(settings, line, milliseconds, limits, threads):
            if found := self._read_info(text):
                rank, latest = found
                ranked[rank] = _continued(latest, ranked.get(rank))
                report(_distinct(ranked))
        if not ranked:
            raise EngineFailure("it gave no variation")
        return _distinct(ranked)

    def stop(self) -> None:
        """End a search that another greenlet is waiting for."""
        self._search_began = None
        self._send("stop")

    def kill(self) -> None:
        self._child.kill()
        self._child.wait()
        if not self._errors.closed:
            with self._errors as errors:
                errors.seek(max(errors.seek(0, os.SEEK_END) - _LAST_WORDS_BYTES, 0))
                self.last_words = errors.read().decode(errors="replace").strip()

    def _setting(self, **values: object) -> str:
        known = (name for name in values if name in self._options)
        return "".join(f"setoption name {name} value {values[name]}\n" for name in known)

    def _go(
        self, settings: str, line: Line, milliseconds: int, limits: str = "", threads: int = 1
    ) -> Iterator[str]:
        self.permit(self._game, line)
        first, *later = line.since_pass
        moves = self._shifted([visit.move for visit in later], 1)
        request = f"position fen {first.fen} moves {moves}\ngo movetime {milliseconds}{limits}"
        if threads != self._threads:  # only then, since it may make an engine forget
            settings, self._threads = self._setting(Threads=threads) + settings, threads
        self._search_began = time.monotonic()
        try:
            yield from self._ask(
                settings + request, "bestmove", milliseconds / 1000 + _LATE_SECONDS
            )
        finally:
            self._search_began = None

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
            raise self._exited() from error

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
                raise self._exited()
            yield text

    def _exited(self) -> EngineFailure:
        with suppress(subprocess.TimeoutExpired):
            return EngineFailure(f"it exited with code {self._child.wait(1)}")
        return EngineFailure("its pipe broke")


def _continued(latest: Variation, earlier: Variation | None) -> Variation:
    """A search that is stopped may give only the start of a line that it gave whole before."""
    if earlier and earlier.moves[: len(latest.moves)] == latest.moves:
        return latest._replace(moves=earlier.moves)
    return latest


def _after_a_pass(replies: list[Variation]) -> list[Variation]:
    return [Variation(best.depth, -best.score, (PASS, *best.moves)) for best in replies[:1]]


def _distinct(ranked: dict[int, Variation]) -> list[Variation]:
    """Half way through a depth, a move can still stand at its old rank too."""
    by_move: dict[str, Variation] = {}
    for rank in sorted(ranked):
        by_move.setdefault(ranked[rank].moves[0], ranked[rank])
    return list(by_move.values())
