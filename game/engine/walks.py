"""Plain walks of the game tree, for Python to call."""

from game.engine.board import MAX_MOVES, Board
from game.engine.kernel import kernel
from game.engine.native import compiled, entry, plain


@entry
def list_moves(b: Board) -> int:
    """Write the legal moves at the start of `b.moves`, and return their number."""
    return kernel.generate(b, plain(0), plain(1))


@entry
def make_move(b: Board, move: int) -> None:
    kernel.make(b, move)


@entry
def perft_after(b: Board, move: int, depth: int) -> int:
    """The number of lines of `depth` plies that begin with a move."""
    kernel.make(b, move)
    count = _perft(b, depth - 1) if depth > 1 else 1
    kernel.unmake(b, move)
    return count


@compiled
def _perft(b: Board, depth: int) -> int:
    start = depth * MAX_MOVES
    end = kernel.generate(b, start, plain(1))
    if depth == 1:
        return end - start
    count = 0
    for index in range(start, end):
        kernel.make(b, b.moves[index])
        count += _perft(b, depth - 1)
        kernel.unmake(b, b.moves[index])
    return count
