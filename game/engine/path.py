"""Steps down the tree, and keeps up to date what the evaluation needs on the way."""

from game.engine import correction, network, ordering, table
from game.engine.board import Board
from game.engine.kernel import kernel
from game.engine.native import compiled
from game.engine.state import State


@compiled
def begin_at_root(b: Board, s: State) -> None:
    network.begin_at_root(b, s)
    correction.begin_at_root(b, s)


@compiled
def arrive(b: Board, s: State, height: int) -> None:
    """Call this once the board and `s.changes` show the move that leads to a height."""
    table.expect(s, b.keys[b.ply])
    network.follow(b, s, height)
    correction.follow(s, height)


@compiled
def play(b: Board, s: State, move: int, height: int) -> None:
    """Make a move, and count the node that it leads to."""
    s.placings[height + 1] = ordering.placing(b, move)
    changes = kernel.changes(b, move)
    for index in range(4):
        s.changes[height + 1, index] = changes[index]
    kernel.make(b, move)
    arrive(b, s, height + 1)
    s.nodes += 1
    if s.nodes >= s.node_limit:
        s.is_stopped = 1


@compiled
def play_null(b: Board, s: State, height: int) -> None:
    """Pass the turn. To undo it, step `b.ply` and `b.side` back."""
    s.placings[height + 1] = 0
    for index in range(4):
        s.changes[height + 1, index] = 0
    kernel.make_null(b)
    arrive(b, s, height + 1)
