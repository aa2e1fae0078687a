"""Our own engine as the teacher. It drives the search directly: UCI would cost more than it."""

import numba

from game.engine import walks
from game.engine.board import NO_MOVE, Board
from game.engine.kernel import kernel
from game.engine.limits import Limits
from game.engine.native import plain
from game.engine.search import search_root
from game.engine.searcher import RULES, Searcher
from game.engine.state import MATE, State
from game.rules import Position

_NO_LIMIT = Limits.nodes


@numba.njit  # type: ignore[untyped-decorator]
def _think(b: Board, s: State, nodes: int) -> tuple[int, int]:
    """The best move and its score, at the first depth that takes this many nodes."""
    s.root_count = walks.list_moves(b)
    if not s.root_count:
        return NO_MOVE, 0
    for index in range(s.root_count):
        s.root_moves[index] = b.moves[index]
    s.nodes, s.node_limit, s.age = 0, _NO_LIMIT, s.age + 1
    score = plain(0)
    for depth in range(1, 20):
        score = search_root(b, s, depth, score)
        if s.nodes >= nodes:
            break
    return s.lines[0, 0], score


class SelfTeacher:
    def __init__(self, nodes: int) -> None:
        self.searcher, self.nodes = Searcher(), nodes
        self.advised: dict[str, int] = {}

    def begin(self) -> None:
        self.advised = {}
        kernel.load(self.searcher.board, RULES.parse_fen(RULES.start_fen))

    def follow(self, move: str) -> None:
        code = self.advised.get(move) or self.searcher.legal_moves()[move]
        walks.make_move(self.searcher.board, code)
        self.advised = {}

    def advise(self, position: Position) -> tuple[str | None, int]:
        code, score = _think(self.searcher.board, self.searcher.state, self.nodes)
        if code == NO_MOVE:
            return None, -MATE if position.checked_square or kernel.STALEMATE_LOSES else 0
        self.advised = {kernel.move_name(code): code}
        return kernel.move_name(code), score
