"""Static exchange evaluation: what a move wins once both sides have captured on its square."""

from game.engine.board import NOWHERE, Board, origin_of, target_of
from game.engine.kernel import kernel
from game.engine.native import compiled
from game.engine.state import State


@compiled
def wins_at_least(b: Board, s: State, move: int, threshold: int) -> bool:
    square = origin_of(move)
    margin = kernel.gain(b, move) - threshold
    if margin < 0:
        return False
    margin = kernel.VALUES[b.squares[square] >> 1] - margin
    if margin <= 0:
        return True

    # The sides capture in turn, cheapest piece first, until one cannot or need not go on.
    is_enough = 1
    captures = 0
    while True:
        s.hidden[captures, 0], s.hidden[captures, 1] = square, b.squares[square]
        kernel.toggle(b, square, b.squares[square])
        captures += 1
        square = kernel.cheapest_attacker(b, target_of(move), b.side ^ (captures & 1))
        if square == NOWHERE:
            break
        is_enough ^= 1
        margin = kernel.VALUES[b.squares[square] >> 1] - margin
        if margin < is_enough:
            break
    for index in range(captures):
        kernel.toggle(b, s.hidden[index, 0], s.hidden[index, 1])
    return is_enough == 1
