"""Plain minimax: the reference. With its guesses off, the search must find the same value."""

from functools import cache
from typing import NamedTuple

from game.engine import endings
from game.engine.board import MAX_MOVES, Board
from game.engine.kernel import kernel
from game.engine.limits import Limits
from game.engine.native import compiled, entry, plain
from game.engine.path import begin_at_root, play
from game.engine.quiescence import quiesce
from game.engine.searcher import RULES, Searcher
from game.engine.state import INFINITE, NO_SCORE, State
from game.line import Line


class Result(NamedTuple):
    value: int
    nodes: int


@compiled
def minimax(b: Board, s: State, depth: int, height: int) -> int:
    if depth == 0:
        return quiesce(b, s, plain(-INFINITE), plain(INFINITE), height)
    ruled = endings.by_rule(b, height) if height else NO_SCORE
    if ruled != NO_SCORE:
        return ruled
    start = height * MAX_MOVES
    end = kernel.generate(b, start, plain(1))
    best = endings.without_moves(b, height) if end == start else -INFINITE
    for index in range(start, end):
        play(b, s, b.moves[index], height)
        best = max(best, -minimax(b, s, depth - 1, height + 1))
        kernel.unmake(b, b.moves[index])
    return best


@entry
def _minimax_root(b: Board, s: State, depth: int) -> int:
    begin_at_root(b, s)
    return minimax(b, s, depth, plain(0))


_shared_searcher = cache(Searcher)


def compare_searches(fen: str, depth: int) -> tuple[Result, Result, Result]:
    """Minimax, plain alpha-beta and the full search. The last two count every iteration."""
    searcher = _shared_searcher()
    s, results = searcher.state, []
    searcher.set_line(Line.starting_at(RULES.set_up(fen)))
    for s.is_selective in (1, 0):
        searcher.forget()
        best = searcher.search(list(searcher.legal_moves()), Limits(depth=depth))[0]
        results.append(Result(best.score, int(s.nodes)))
    s.nodes = 0
    value = _minimax_root(searcher.board, s, depth)
    return Result(value, int(s.nodes)), results[1], results[0]
