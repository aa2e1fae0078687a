"""The Universal Chess Interface, on standard input and output."""

import io
import os
import random
import sys
import time
from functools import cached_property
from itertools import dropwhile
from threading import Event, Lock, Thread
from typing import Any

from game.engine import commands
from game.engine.kernel import kernel
from game.engine.levels import level_for_move
from game.engine.limits import Limits
from game.engine.manners import odd_moves
from game.engine.repetition import safest_moves
from game.engine.searcher import RULES, Searcher, Variation
from game.engine.selection import selected_kernel
from game.engine.state import DECISIVE, MATE
from game.line import Line
from game.rules import PASS, Rules

_BENCH_DEPTH = 7 if kernel.HAS_CHANCE else 13
_IS_CHESS = selected_kernel() == "chess"
_AFTER_ANY_SEARCH = ("ucinewgame", "setoption", "position", "go", "bench")
_COMMANDS = (*_AFTER_ANY_SEARCH, "uci", "isready", "stop", "debug", "quit")
_output_lock = Lock()


def serve() -> None:
    session = Session()
    for text in io.TextIOWrapper(sys.stdin.buffer, encoding="utf-8-sig", errors="replace"):
        # The protocol asks that unknown words before a command be passed over.
        words = text.split() or [""]
        command, *words = [*dropwhile(lambda word: word not in _COMMANDS, words)] or words
        if command == "quit":
            session.stop()
            return
        try:
            session.obey(command, words)
        except ValueError as error:
            _say(f"info string {error!s}".encode("ascii", "replace").decode())
            if command == "go":
                _say("bestmove (none)")  # or the client would wait for ever
    session.finish()


class Session:
    def __init__(self) -> None:
        self.options = {name: option.default for name, option in commands.OPTIONS.items()}
        self.rules = RULES
        self.line = Line.starting_at(RULES.parse_fen(RULES.start_fen))
        self.chance = random.Random()
        self.thread: Thread | None = None
        self.waits_for_stop = False
        self.is_told_to_stop = Event()
        self.began = 0.0

    @cached_property
    def searcher(self) -> Searcher:
        """Made at first use, so that `uci` is answered before any compiling."""
        return Searcher()

    def obey(self, command: str, words: list[str]) -> None:  # noqa: C901 (a case a command)
        if command in _AFTER_ANY_SEARCH:
            self.finish()
        match command:
            case "uci":
                self._introduce()
            case "isready":
                _ = self.searcher
                _say("readyok")
            case "ucinewgame":
                self.searcher.forget()
            case "setoption" if _IS_CHESS and (rules := commands.read_chess960(words)):
                self._play_by(rules)
            case "setoption":
                self._set_option(*commands.read_option(words))
            case "position":
                self.line = commands.read_position(self.rules, words, self.line)
            case "go":
                self._go(words)
            case "stop":
                self.stop()
            case "bench":
                self._bench()
            case _ if command not in ("", "debug"):
                raise ValueError(f"unknown command {command}")

    def stop(self) -> None:
        self.is_told_to_stop.set()
        # Repeated, because a search cannot be stopped in its first depth.
        while self.thread and self.thread.is_alive():
            self.searcher.stop()
            self.thread.join(0.001)

    def finish(self) -> None:
        """Let a search with a limit run to it, and stop one without."""
        if self.waits_for_stop:
            self.stop()
        if self.thread:
            self.thread.join()

    def _introduce(self) -> None:
        _say(f"id name Ky Quan {RULES.name}")
        _say("id author The Ky Quan authors")
        for name, (default, least, most) in commands.OPTIONS.items():
            _say(f"option name {name} type spin default {default} min {least} max {most}")
        if _IS_CHESS:
            is_on = str(RULES.castles_onto_rook).lower()
            _say(f"option name UCI_Chess960 type check default {is_on}")
        _say("uciok")

    def _play_by(self, rules: Rules[Any]) -> None:
        self.rules = rules
        self.line = Line.starting_at(rules.parse_fen(rules.start_fen))

    def _set_option(self, name: str, value: int) -> None:
        self.options[name] = value
        if name == "Seed":
            self.chance.seed(value or None)

    def _go(self, words: list[str]) -> None:
        position = self.rules.parse_fen(self.line.fen)
        go = commands.read_go(words, position.turn, list(position.legal_moves))
        self.searcher.equip(self.options["Threads"], self.options["Hash"])
        self.searcher.set_line(self.line, self.rules)
        if go.perft:
            counts = self.searcher.perft(go.perft)
            _say("".join(f"{move}: {count}\n" for move, count in counts.items()))
            _say(f"Nodes searched: {sum(counts.values())}")
        elif go.moves == [PASS]:
            _say(f"bestmove {PASS}")
        elif not go.moves:
            is_lost = position.checked_square or kernel.STALEMATE_LOSES
            _say(f"info depth 0 score {'mate' if is_lost else 'cp'} 0 nodes 0\nbestmove (none)")
        else:
            self.waits_for_stop = go.waits_for_stop
            self.is_told_to_stop.clear()
            self.thread = Thread(target=self._think, args=[go], daemon=True)
            self.thread.start()

    def _think(self, go: commands.Go) -> None:
        self.began = time.monotonic()
        level = level_for_move(self.options["Level"], self.rules, self.line, self.chance)
        level = level.spread(kernel.LEVEL_SPREAD)
        position = self.rules.parse_fen(self.line.fen)
        if 2 * (position.move_number - 1) < self.options["VariedPlies"]:
            level = level.in_opening()
        moves = safest_moves(self.rules, self.line, go.moves)
        odd = odd_moves(self.rules, self.line) if level.looseness else set()
        width = max(level.candidates, self.options["MultiPV"])
        variations = self.searcher.search(moves, level.restrict(go.limits), width, self._report)
        if go.waits_for_stop:
            self.is_told_to_stop.wait()
        chosen = level.choose(variations[: level.candidates], self.chance, odd)
        self._report(variations)
        _say(f"bestmove {chosen.moves[0]}")

    def _report(self, variations: list[Variation]) -> None:
        seconds, nodes = max(time.monotonic() - self.began, 1e-3), self.searcher.nodes
        for rank, (depth, score, moves) in enumerate(variations[: self.options["MultiPV"]], 1):
            _say(
                f"info depth {depth} multipv {rank} score {_score_text(score)} nodes {nodes}"
                f" nps {nodes / seconds:.0f} time {1000 * seconds:.0f} pv {' '.join(moves)}"
            )

    def _bench(self) -> None:
        """Search fixed positions. The node count is a signature of the search's behaviour."""
        nodes, seconds = 0, 0.0
        for fen in kernel.BENCH_FENS:
            self.searcher.forget()
            self.searcher.set_line(Line.starting_at(RULES.set_up(fen)))
            began = time.perf_counter()
            self.searcher.search(list(self.searcher.legal_moves()), Limits(depth=_BENCH_DEPTH))
            seconds += time.perf_counter() - began
            nodes += self.searcher.nodes
        _say(f"Nodes searched: {nodes}\nNodes/second: {nodes / seconds:.0f}")


def _score_text(score: int) -> str:
    if abs(score) < DECISIVE:
        return f"cp {score}"
    moves = (MATE - abs(score) + 1) // 2
    return f"mate {moves if score > 0 else -moves}"


def _say(text: str) -> None:
    try:
        with _output_lock:
            print(text, flush=True)
    except OSError:
        os._exit(0)  # whoever started this engine has gone
