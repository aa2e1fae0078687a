"""Plays out the captures at the end of a line, so that only quiet positions are evaluated."""

from game.engine import correction, endings, network, ordering, table
from game.engine.board import MAX_HEIGHT, MAX_MOVES, NO_MOVE, Board
from game.engine.kernel import kernel
from game.engine.native import compiled, plain
from game.engine.path import play
from game.engine.state import DECISIVE, NO_SCORE, State


@compiled
def static_score(b: Board, s: State, found: int, height: int) -> int:
    """The evaluation, from the table if it is there. A position in check has none."""
    if b.checkers[b.ply]:
        return plain(NO_SCORE)
    return table.stored_evaluation(found) if found else network.evaluate(b, s, height)


@compiled
def quiesce(  # noqa: C901, PLR0912 (cached code can only recurse into itself)
    b: Board, s: State, alpha: int, beta: int, height: int
) -> int:
    s.line_lengths[height] = 0
    ruled = endings.by_rule(b, height)
    if ruled != NO_SCORE:
        return ruled
    if height >= MAX_HEIGHT:
        return network.evaluate(b, s, height)

    key = b.keys[b.ply]
    found = table.probe(s, key) if s.is_selective else 0
    stored = table.stored_score(found, height)
    if beta - alpha == 1 and table.settles(found, stored, beta):
        return stored

    # Out of check, the side to move may stand on the evaluation instead of capturing.
    is_in_check = b.checkers[b.ply] != 0
    evaluation = static_score(b, s, found, height)
    standing = correction.corrected(b, s, evaluation, height)
    if not is_in_check and abs(stored) < DECISIVE and table.settles(found, stored, standing):
        standing = stored
    best = endings.without_moves(b, height) if is_in_check else standing
    if best >= beta:
        if not found:
            table.store(
                s, key, plain(NO_MOVE), plain(table.LOWER), plain(0), evaluation, best, height
            )
        return best
    alpha = max(alpha, best)

    best_move = NO_MOVE
    start = height * MAX_MOVES
    end = kernel.generate(b, start, plain(is_in_check))
    ordering.prioritise(b, s, start, end, table.stored_move(found), height)
    for index in range(start, end):
        move = ordering.pick(b, s, index, end)
        gain = kernel.gain(b, move)
        if not is_in_check and s.priorities[index] < ordering.LOSING_CAPTURE:
            break
        if s.is_selective and best > -DECISIVE:
            # One way out of check is enough; and some captures are too small to reach alpha.
            if is_in_check and not gain:
                break
            if (
                not is_in_check
                and standing + gain + 200 <= alpha
                and not kernel.gives_check(b, move)
            ):
                continue
        play(b, s, move, height)
        score = -quiesce(b, s, -beta, -alpha, height + 1)
        kernel.unmake(b, move)
        if s.is_stopped:
            return 0
        best = max(best, score)
        if score > alpha:
            alpha, best_move = score, move
            if score >= beta:
                break
    bound = table.LOWER if best >= beta else table.UPPER
    table.store(s, key, best_move, bound, plain(0), evaluation, best, height)
    return best
