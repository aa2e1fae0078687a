"""Iterative deepening: the Python face of the compiled search."""

import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from math import inf
from threading import Timer
from typing import Any, NamedTuple

from game.catalog import GAMES
from game.engine import compiling, network, table, walks
from game.engine.board import MAX_HISTORY
from game.engine.kernel import kernel
from game.engine.limits import Limits
from game.engine.native import array, memory_of, new_memory, new_record
from game.engine.search import search_root
from game.engine.selection import selected_game, wipe_cache
from game.engine.state import DECISIVE, MATE, State
from game.engine.team import Assistant
from game.line import Line
from game.rules import Rules, Visit

RULES = GAMES[selected_game()]


class Variation(NamedTuple):
    depth: int
    score: int
    moves: tuple[str, ...]


class Searcher:
    def __init__(self) -> None:
        self._has_answer = False
        self.board = kernel.new_board()
        self.state = new_record(State)
        self.state.is_selective = 1
        self._weights = network.load()
        self.state.weights = memory_of(self._weights).ctypes.data
        self._table = new_memory(0)
        self._assistants: list[Assistant] = []
        self.equip(threads=1, megabytes=16)
        try:
            self._compile()
        except Exception:  # noqa: BLE001 (a damaged cache file can raise nearly anything)
            wipe_cache()
            self._compile()

    def _compile(self) -> None:
        """Run each compiled entry point once, which compiles it or loads it from the cache."""
        compiling.fill_cache()
        self.set_line(Line.starting_at(RULES.parse_fen(RULES.start_fen)))
        self.perft(1)
        walks.make_move(self.board, next(iter(self.legal_moves().values())))
        self.search(list(self.legal_moves()), Limits(depth=1))
        self.forget()

    def forget(self) -> None:
        self._table.fill(0)
        for s in self._states():
            for memory in (s.quiet_history, s.capture_history, s.reply_history, s.corrections):
                array(memory).fill(0)
            array(s.killers).fill(0)
            array(s.cutoffs).fill(0)
            s.age = 0

    def equip(self, threads: int, megabytes: int) -> None:
        if len(self._table) != megabytes << 20:
            self._table = new_memory(megabytes << 20)
            self.state.table = self._table.ctypes.data
            self.state.pairs = len(self._table) // table.PAIR_BYTES
        del self._assistants[threads - 1 :]
        self._assistants += [Assistant() for _ in range(threads - 1 - len(self._assistants))]

    def _states(self) -> list[State]:
        return [self.state, *(each.state for each in self._assistants)]

    @property
    def nodes(self) -> int:
        return sum(s.nodes for s in self._states())

    def set_line(self, line: Line, rules: Rules[Any] = RULES) -> None:
        """Load a line's last position, with the earlier ones that it could repeat."""
        visits = line.since_pass[-MAX_HISTORY:]
        # No position from before a move with luck in it can come again.
        lucky = [at for at in range(1, len(visits)) if not _is_certain(*visits[at - 1 : at + 1])]
        first, *later = visits[max(lucky, default=0) :]
        kernel.load(self.board, rules.parse_fen(first.fen))
        for visit in later:
            walks.make_move(self.board, self.legal_moves()[visit.move])

    def legal_moves(self) -> dict[str, int]:
        count = walks.list_moves(self.board)
        return {kernel.move_name(move): move for move in array(self.board.moves)[:count].tolist()}

    def perft(self, depth: int) -> dict[str, int]:
        moves = self.legal_moves()
        return {name: walks.perft_after(self.board, move, depth) for name, move in moves.items()}

    def stop(self) -> None:
        """End the running search, if it has a move to give. Any thread may call this."""
        if self._has_answer:
            self.state.is_stopped = 1

    def search(
        self,
        moves: Sequence[str],
        limits: Limits,
        width: int = 1,
        report: Callable[[list[Variation]], None] = lambda _: None,
    ) -> list[Variation]:
        """The `width` best variations that begin with one of `moves`, best first.

        `report` is called after each depth. The first depth is always finished.
        """
        s, began = self.state, time.monotonic()
        legal = self.legal_moves()
        roots = {name: legal[name] for name in moves}
        self._has_answer = False
        s.node_limit, s.is_stopped, s.age = Limits.nodes, 0, s.age + 1
        for each in self._states():
            each.nodes = 0
        best = self._search_depth(roots, 1, width, [])
        self._has_answer = True
        report(best)

        s.node_limit = limits.nodes
        timer = Timer(limits.hard_seconds - (time.monotonic() - began), self.stop)
        if limits.hard_seconds < inf:
            timer.start()
        with ExitStack() as helping:
            # A search by nodes is for a result that can be repeated, so it gets no help.
            for assistant in self._assistants if limits.nodes == Limits.nodes else []:
                helping.enter_context(assistant.searching(self.board, s, [*roots.values()]))
            for depth in range(2, limits.depth + 1):
                is_late = time.monotonic() - began > limits.soft_seconds
                if s.is_stopped or is_late or _is_mate_proved(best[-1]):
                    break
                deeper = self._search_depth(roots, depth, width, best)
                # A depth that was cut short counts only if it gave every variation asked for.
                best = deeper if len(deeper) == len(best) else best
                if not s.is_stopped:
                    report(best)
        timer.cancel()
        if timer.is_alive():
            timer.join()  # so that it cannot stop the next search
        return best

    def _search_depth(
        self, roots: dict[str, int], depth: int, width: int, previous: list[Variation]
    ) -> list[Variation]:
        s, remaining = self.state, dict(roots)
        found: list[Variation] = []
        while remaining and len(found) < width and not s.is_stopped:
            s.root_count = len(remaining)
            array(s.root_moves)[: len(remaining)] = list(remaining.values())
            search_root(self.board, s, depth, previous[len(found)].score if previous else 0)
            if line := array(s.lines)[0, : s.line_lengths[0]].tolist():
                names = tuple(map(kernel.move_name, line))
                found.append(Variation(depth, int(s.root_score), names))
                del remaining[names[0]]
        return sorted(found, key=lambda variation: -variation.score)


def _is_certain(before: Visit, after: Visit) -> bool:
    return not RULES.chance or RULES.is_certain(
        RULES.parse_fen(before.fen), RULES.choice_in(after.move)
    )


def _is_mate_proved(variation: Variation) -> bool:
    """Whether the search is so much deeper than a mate that it will find no shorter one."""
    plies = MATE - abs(variation.score)
    return abs(variation.score) > DECISIVE and variation.depth > 3 * plies + 8
