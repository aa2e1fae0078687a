"""More threads for one search. Each searches the same position, and they help by the table."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Thread

from game.engine.board import MAX_HEIGHT, Board
from game.engine.kernel import kernel
from game.engine.limits import Limits
from game.engine.native import array, memory_of, new_record
from game.engine.search import search_root
from game.engine.state import State


class Assistant:
    def __init__(self) -> None:
        self.board, self.state = kernel.new_board(), new_record(State)

    @contextmanager
    def searching(self, board: Board, leader: State, moves: list[int]) -> Iterator[None]:
        s = self.state
        memory_of(self.board)[...] = memory_of(board)
        s.weights, s.table, s.pairs, s.age = leader.weights, leader.table, leader.pairs, leader.age
        s.node_limit, s.is_stopped, s.is_selective = Limits.nodes, 0, leader.is_selective
        s.root_count, array(s.root_moves)[: len(moves)] = len(moves), moves
        thread = Thread(target=self._deepen, daemon=True)
        thread.start()
        try:
            yield
        finally:
            s.is_stopped = 1
            thread.join()

    def _deepen(self) -> None:
        score = 0
        for depth in range(1, MAX_HEIGHT):
            if not self.state.is_stopped:
                score = search_root(self.board, self.state, depth, score)
