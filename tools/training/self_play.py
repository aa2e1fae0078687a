"""The engine plays itself. All of it is compiled, since Python would cost more than the search."""

from typing import Any

import numba
import numpy as np

from game.engine import chance, endings
from game.engine.board import SQUARES, Board, target_of
from game.engine.kernel import HAS_CHANCE, kernel
from game.engine.limits import Limits
from game.engine.native import compiled, plain
from game.engine.path import begin_at_root, play
from game.engine.search import search_root
from game.engine.state import NO_SCORE, State

MOST_POSITIONS = 600  # from one game
_MAX_PLIES = 280
_DECIDED = 1800  # a game is given up at this score
_WINNING = 600  # one that stops making progress counts as won from this
_NO_LIMIT = Limits.nodes
_LETTERS = np.frombuffer(kernel.LETTERS.encode(), np.uint8)


@numba.njit  # type: ignore[untyped-decorator]
def think(b: Board, s: State, nodes: int) -> int:
    """Search the moves just listed, to the first depth that takes this many nodes."""
    for index in range(s.root_count):
        s.root_moves[index] = b.moves[index]
    s.nodes, s.node_limit, s.age = 0, _NO_LIMIT, s.age + 1
    score = plain(0)
    for depth in range(1, 20):
        score = search_root(b, s, depth, score)
        if s.nodes >= nodes:
            break
    return score


@compiled
def _write(b: Board, score: int, position: Any) -> None:
    for square in range(len(position.board)):
        position.board[square] = _LETTERS[kernel.placing_on(b, square) // SQUARES]
    # What the engine adds for the unseen pieces is not the network's to learn.
    position.side, position.score = b.side, score - (kernel.adjust(b, 0) if HAS_CHANCE else 0)


@compiled
def _turn_at_random(b: Any, s: State, luck: np.random.Generator) -> None:
    drawn, outcome = luck.integers(0, chance.all_ways(b)), plain(0)
    while drawn >= chance.ways(b, outcome):
        drawn, outcome = drawn - chance.ways(b, outcome), outcome + 1
    chance.turn(b, s, outcome, plain(1))


@numba.njit  # type: ignore[untyped-decorator]
def play_game(b: Any, s: State, nodes: int, luck: np.random.Generator, positions: Any) -> int:
    """Play on from the board, and write the quiet positions. Returns their number."""
    count = result = level_plies = score = 0
    random_plies = luck.integers(2, 9)
    while b.ply < _MAX_PLIES and b.quiet_plies[b.ply] < 44 and (b.ply < 100 or level_plies < 30):
        s.root_count = kernel.generate(b, plain(0), plain(1))
        if not s.root_count or endings.by_rule(b, plain(0)) != NO_SCORE:
            break
        move = b.moves[luck.integers(0, s.root_count)]
        is_thought_out = b.ply >= random_plies
        if is_thought_out:
            score = think(b, s, nodes)
            result = 0 if abs(score) < _WINNING else 1 if (score > 0) != b.side else -1
            level_plies = level_plies + 1 if abs(score) < 40 else 0
            if abs(score) >= _DECIDED:
                break
            if not b.checkers[b.ply] and not b.squares[target_of(s.lines[0, 0])]:
                _write(b, score, positions[count])
                count += 1
            # A few random moves show the network what a mistake looks like.
            is_thought_out = b.ply >= 40 or luck.random() > 0.03
            move = s.lines[0, 0] if is_thought_out else move
        begin_at_root(b, s)
        play(b, s, move, plain(0))
        if HAS_CHANCE and chance.is_due(b, plain(0), plain(1)):
            if is_thought_out and not b.checkers[b.ply]:
                _write(b, -score, positions[count])
                count += 1
            _turn_at_random(b, s, luck)
    for index in range(count):
        positions[index].result = result
    return count
