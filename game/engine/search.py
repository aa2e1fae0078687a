"""Alpha-beta, as a principal variation search. Every game uses it.

`depth` is the plies still to search and `height` the plies from the root. Scores are for the side
to move. `b` is always the board and `s` the search state.
"""

from game.engine import chance, correction, endings, ordering, pruning, table
from game.engine.board import MAX_HEIGHT, MAX_MOVES, NO_MOVE, Board, flag_of
from game.engine.exchange import wins_at_least
from game.engine.kernel import HAS_CHANCE, kernel
from game.engine.native import compiled, entry, plain
from game.engine.path import begin_at_root, play, play_null
from game.engine.quiescence import quiesce, static_score
from game.engine.state import DECISIVE, INFINITE, MATE, NO_SCORE, State


@entry
def search_root(b: Board, s: State, depth: int, guess: int) -> int:
    """Search `s.root_moves` to a depth, in a window around the guess that widens when it fails.

    The best line is left in `s.lines[0]` and its score in `s.root_score`. If the search is
    stopped, that line is empty unless some move had already proved good.
    """
    begin_at_root(b, s)
    s.root_depth = depth
    s.line_lengths[0] = 0
    margin = 18 if depth >= 5 and s.is_selective and abs(guess) < 2000 else 2 * INFINITE
    alpha, beta = max(guess - margin, -INFINITE), min(guess + margin, INFINITE)
    while True:
        score = search(b, s, alpha, beta, depth, plain(0), plain(0))
        if s.is_stopped or alpha < score < beta:
            return score
        margin *= 2
        if score <= alpha:
            alpha, beta = max(score - margin, -INFINITE), (alpha + beta) // 2
        else:
            beta = min(score + margin, INFINITE)


@compiled
def search(  # noqa: C901, PLR0911, PLR0912, PLR0915 (cached code can only recurse into itself)
    b: Board, s: State, alpha: int, beta: int, depth: int, height: int, expects_cutoff: int
) -> int:
    is_principal = beta - alpha > 1
    if HAS_CHANCE and s.is_selective and chance.is_due(b, depth, height):
        # Each outcome is asked to make up what those before it left wanting.
        every = left = chance.all_ways(b)
        total, luck_left, lowest, highest = 0, 0, plain(INFINITE), plain(-INFINITE)
        for outcome in range(chance.OUTCOMES):
            ways, luck = chance.ways(b, outcome), chance.luck(b, outcome)
            if ways:
                low, high = plain(-INFINITE), plain(INFINITE)
                if not is_principal:
                    high = chance.bounded((beta * every - total - luck_left) // left + luck)
                    low = high - 1
                chance.turn(b, s, outcome, height)
                below = depth - (ways < every)
                score = search(b, s, low, high, below, height, expects_cutoff)
                chance.turn(b, s, outcome, height)
                total, left = total + ways * chance.bounded(score), left - ways
                luck_left -= ways * luck
                lowest, highest = min(lowest, score), max(highest, score)
        if lowest > chance.LIKELY_WIN or highest < -chance.LIKELY_WIN:
            return lowest if lowest > 0 else highest
        return total // every
    if depth <= 0 or height >= MAX_HEIGHT:
        return quiesce(b, s, alpha, beta, height)
    if height:
        s.line_lengths[height] = 0
        ruled = endings.by_rule(b, height)
        if ruled != NO_SCORE:
            return ruled
        # No line from here beats a mate already found nearer the root.
        alpha, beta = max(alpha, height - MATE), min(beta, MATE - height - 1)
        if alpha >= beta:
            return alpha

    key, excluded = b.keys[b.ply], s.excluded[height]
    found = table.probe(s, key)
    table_move, stored = table.stored_move(found), table.stored_score(found, height)
    may_guess = s.is_selective != 0 and not is_principal and not excluded
    is_deep_enough = table.stored_depth(found) >= depth and b.quiet_plies[b.ply] < 90
    if may_guess and is_deep_enough and table.settles(found, stored, beta):
        return stored

    uncorrected = static_score(b, s, found, height)
    evaluation = s.evaluations[height] = correction.corrected(b, s, uncorrected, height)
    is_improving = height >= 2 and evaluation > s.evaluations[height - 2]
    s.killers[height + 1] = s.cutoffs[height + 2] = 0
    start = height * MAX_MOVES

    if may_guess and not b.checkers[b.ply] and abs(beta) < DECISIVE:
        estimate = stored if table.settles(found, stored, evaluation) else evaluation
        if estimate < DECISIVE and pruning.is_far_ahead(estimate, beta, depth, is_improving):
            return (estimate + beta) // 2
        if pruning.is_far_behind(estimate, alpha, depth):
            score = quiesce(b, s, alpha, beta, height)
            if score <= alpha:
                return score
        # Null move: if passing still beats beta, a real move will.
        if depth >= 3 and estimate >= beta and s.placings[height] and kernel.can_pass(b):
            shallower = depth - pruning.null_move_reduction(estimate, beta, depth)
            play_null(b, s, height)
            score = -search(b, s, -beta, 1 - beta, shallower, height + 1, 1 - expects_cutoff)
            b.ply -= 1
            b.side ^= 1
            if score >= beta:
                return score if score < DECISIVE else beta
        # ProbCut: a capture that beats beta by a margin in a shallow search will in a deep one.
        bar = beta + pruning.PROBCUT_MARGIN
        if depth >= 5 and not (table.stored_depth(found) >= depth - 3 and stored < bar):
            for index in range(start, kernel.generate(b, start, plain(0))):
                move = b.moves[index]
                if wins_at_least(b, s, move, bar - evaluation):
                    play(b, s, move, height)
                    score = -quiesce(b, s, -bar, 1 - bar, height + 1)
                    if score >= bar:
                        score = -search(b, s, -bar, 1 - bar, depth - 4, height + 1, plain(0))
                    kernel.unmake(b, move)
                    if score >= bar and not s.is_stopped:
                        bound = plain(table.LOWER)
                        table.store(s, key, move, bound, depth - 3, uncorrected, score, height)
                        return score

    # A position with no move in the table was not important in the last iteration.
    if s.is_selective and depth >= 4 and not table_move and (is_principal or expects_cutoff):
        depth -= 1

    # Singular extension: look deeper at the table's move if every other falls well short of it.
    table_extension = 0
    if _may_be_singular(s, found, stored, depth, height):
        bar = stored - 2 * depth
        s.excluded[height] = table_move
        score = search(b, s, bar - 1, bar, (depth - 1) // 2, height, expects_cutoff)
        s.excluded[height] = NO_MOVE
        if score < bar:
            table_extension = 2 if score < bar - 30 and may_guess and height < s.root_depth else 1
        elif bar >= beta:
            return bar  # two moves beat beta
        elif stored >= beta:
            table_extension = -2
        elif expects_cutoff:
            table_extension = -1

    end = kernel.generate(b, start, plain(1)) if height else _list_root_moves(b, s)
    if end == start:
        return endings.without_moves(b, height)
    ordering.prioritise(b, s, start, end, table_move, height)

    best, best_move, tried = -INFINITE, NO_MOVE, 0
    index = start - 1
    while index + 1 < end:
        index += 1
        move = ordering.pick(b, s, index, end)
        may_prune = s.is_selective != 0 and height > 0 and best > -DECISIVE
        if move == excluded or (
            may_prune and pruning.is_hopeless(b, s, move, alpha, depth, tried, height)
        ):
            s.priorities[index] = ordering.SKIPPED
        else:
            reduction = 0
            if s.is_selective and depth >= 2 and tried > is_principal:
                doubt = expects_cutoff + (not is_improving) - is_principal
                doubt += s.cutoffs[height + 1] > 3
                reduction = pruning.late_move_reduction(b, s, move, depth, tried, height, doubt)
            play(b, s, move, height)
            below = depth - 1 + (table_extension if move == table_move else 0)
            if s.is_selective and b.checkers[b.ply]:
                reduction -= 1
                below = max(below, 1) if height < 2 * s.root_depth else below
            reduction = max(min(reduction, below - 1), 0)

            # Later moves only have to be shown worse than the first: by a shallow search if
            # possible, else by a null window. Only a move that passes both gets the full window.
            score = alpha + 1
            if reduction:
                score = -search(b, s, -alpha - 1, -alpha, below - reduction, height + 1, plain(1))
                if score > alpha:
                    below += (score > best + 30 + 2 * depth) - (score < best + depth)
            if score > alpha and (tried or not is_principal):
                score = -search(b, s, -alpha - 1, -alpha, below, height + 1, 1 - expects_cutoff)
            if score > alpha and is_principal:
                score = -search(b, s, -beta, -alpha, below, height + 1, plain(0))
            kernel.unmake(b, move)
            if s.is_stopped:
                return 0

            tried += 1
            best = max(best, score)
            if score > alpha:
                alpha, best_move = score, move
                if is_principal:
                    _extend_line(s, move, score, height)
                if score >= beta:
                    s.cutoffs[height] += 1
                    ordering.learn_from_cutoff(b, s, start, index, depth, height)
                    break
        if may_prune and pruning.has_tried_enough(index + 1 - start, depth, is_improving):
            end = _keep_forcing_moves(b, s, index + 1, end)

    if excluded:
        return max(best, alpha) if tried == 0 else best
    bound = table.LOWER if best >= beta else table.EXACT if best_move else table.UPPER
    table.store(s, key, best_move, bound, depth, uncorrected, best, height)
    is_quiet = not b.checkers[b.ply] and not (best_move and kernel.gain(b, best_move))
    if (
        is_quiet
        and abs(best) < DECISIVE
        and bound & (table.LOWER if best > evaluation else table.UPPER)
    ):
        correction.learn(b, s, best - evaluation, depth, height)
    return best


@compiled
def _may_be_singular(s: State, found: int, stored: int, depth: int, height: int) -> bool:
    return (
        s.is_selective != 0
        and depth >= 7
        and 0 < height < 2 * s.root_depth
        and s.excluded[height] == NO_MOVE
        and table.stored_move(found) != NO_MOVE
        and table.stored_bound(found) & table.LOWER != 0
        and table.stored_depth(found) >= depth - 3
        and abs(stored) < DECISIVE - 1000
    )


@compiled
def _list_root_moves(b: Board, s: State) -> int:
    for index in range(s.root_count):
        b.moves[index] = s.root_moves[index]
    return s.root_count


@compiled
def _keep_forcing_moves(b: Board, s: State, start: int, end: int) -> int:
    """Drop the quiet moves that give no check from the rest of a list, and return its new end."""
    kept = start
    for index in range(start, end):
        move = b.moves[index]
        if kernel.gain(b, move) or kernel.gives_check(b, move):
            b.moves[kept], s.priorities[kept] = move, s.priorities[index]
            kept += 1
    return kept


@compiled
def _extend_line(s: State, move: int, score: int, height: int) -> None:
    s.lines[height, 0] = move
    # What follows a move with luck in it depends on the luck.
    rest = 0 if HAS_CHANCE and flag_of(move) else s.line_lengths[height + 1]
    for index in range(rest):
        s.lines[height, index + 1] = s.lines[height + 1, index]
    s.line_lengths[height] = rest + 1
    if height == 0:
        s.root_score = score
