"""Our own engine as the teacher. It drives the search directly: UCI would cost more than it."""

from game.engine import walks
from game.engine.kernel import kernel
from game.engine.limits import Limits
from game.engine.native import array
from game.engine.search import search_root
from game.engine.searcher import RULES, Searcher
from game.engine.state import MATE
from game.rules import Position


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
        b, s = self.searcher.board, self.searcher.state
        s.root_count = count = walks.list_moves(b)
        if not count:
            return None, -MATE if position.checked_square or kernel.STALEMATE_LOSES else 0
        array(s.root_moves)[:count] = array(b.moves)[:count]
        s.nodes, s.node_limit, s.age = 0, Limits.nodes, s.age + 1
        score = 0
        for depth in range(1, 20):
            score = search_root(b, s, depth, score)
            if s.nodes >= self.nodes:
                break
        code = int(s.lines[0, 0])
        self.advised = {kernel.move_name(code): code}
        return kernel.move_name(code), score
