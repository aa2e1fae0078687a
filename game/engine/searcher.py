"""Iterative deepening: the Python face of the compiled search."""

import time
from collections.abc import Callable, Sequence
from math import inf
from threading import Timer
from typing import NamedTuple

from game.catalog import GAMES
from game.engine import compiling, network, walks
from game.engine.board import MAX_HISTORY
from game.engine.kernel import kernel
from game.engine.limits import Limits
from game.engine.native import array, new_record
from game.engine.search import search_root
from game.engine.selection import selected_game, wipe_cache
from game.engine.state import DECISIVE, MATE, State
from game.line import Line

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
        network.load(self.state)
        try:
            self._compile()
        except Exception:  # noqa: BLE001 (a damaged cache file can raise nearly anything)
            wipe_cache()
            self._compile()

    def _compile(self) -> None:
        """Run each compiled entry point once, which compiles it or loads it from the cache."""
        compiling.fill_cache()
        start = Line.starting_at(RULES.parse_fen(RULES.start_fen))
        self.set_line(start.then(RULES, RULES.parse_fen(start.fen).legal_moves[0]))
        self.perft(1)
        self.search(list(self.legal_moves()), Limits(depth=1))
        self.forget()

    def forget(self) -> None:
        s = self.state
        for memory in (s.table, s.quiet_history, s.capture_history, s.reply_history, s.killers):
            array(memory).fill(0)
        s.age = 0

    def set_line(self, line: Line) -> None:
        """Load a line's last position, with the earlier ones that it could repeat."""
        first, *later = line.recent[-MAX_HISTORY:]
        kernel.load(self.board, RULES.parse_fen(first.fen))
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
        s.nodes, s.node_limit, s.is_stopped, s.age = 0, Limits.nodes, 0, s.age + 1
        best = self._search_depth(roots, 1, width, [])
        self._has_answer = True
        report(best)

        s.node_limit = limits.nodes
        timer = Timer(limits.hard_seconds - (time.monotonic() - began), self.stop)
        if limits.hard_seconds < inf:
            timer.start()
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


def _is_mate_proved(variation: Variation) -> bool:
    """Whether the search is so much deeper than a mate that it will find no shorter one."""
    plies = MATE - abs(variation.score)
    return abs(variation.score) > DECISIVE and variation.depth > 3 * plies + 8
