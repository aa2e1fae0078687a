"""Which move to try next. Alpha-beta prunes most when the best move comes first."""

from game.engine.board import SQUARES, Board, origin_of, target_of
from game.engine.exchange import wins_at_least
from game.engine.kernel import kernel
from game.engine.native import compiled
from game.engine.state import State

# Bands of priority. Quiet moves lie around zero, by their history.
_TABLE_MOVE = 4_000_000
_CAPTURE = 2_000_000
_KILLER = 1_000_000
LOSING_CAPTURE = -1_000_000
SKIPPED = -4_000_000
_HISTORY_LIMIT = 16_384


@compiled
def placing(b: Board, move: int) -> int:
    return b.squares[origin_of(move)] * SQUARES + target_of(move)


@compiled
def quiet_history(b: Board, s: State, move: int, height: int) -> int:
    """How well a quiet move has done: anywhere, as a reply, and as a follow-up."""
    placed = placing(b, move)
    return (
        s.quiet_history[b.side, move & 0x3FFF]
        + s.reply_history[s.placings[height], placed]
        + s.reply_history[s.placings[max(height - 1, 0)], placed]
    )


@compiled
def prioritise(b: Board, s: State, start: int, end: int, table_move: int, height: int) -> None:
    for index in range(start, end):
        move = b.moves[index]
        gain = kernel.gain(b, move)
        if move == table_move:
            priority = _TABLE_MOVE
        elif gain:
            history = s.capture_history[placing(b, move), b.squares[target_of(move)]]
            priority = _CAPTURE + 16 * gain + history // 4
        elif move == s.killers[height]:
            priority = _KILLER
        else:
            priority = quiet_history(b, s, move, height)
        s.priorities[index] = priority


@compiled
def pick(b: Board, s: State, index: int, end: int) -> int:
    """Swap the best remaining move to `index` and return it. A cut-off saves sorting the rest."""
    while True:
        # With the index packed below the priority this is a plain maximum, which vectorises.
        best = s.priorities[index] << 16 | index
        for other in range(index + 1, end):
            best = max(best, s.priorities[other] << 16 | other)
        at, priority = best & 0xFFFF, best >> 16
        move = b.moves[at]
        if _KILLER < priority < _TABLE_MOVE and not wins_at_least(b, s, move, -50):
            s.priorities[at] = priority - _CAPTURE + 2 * LOSING_CAPTURE
            continue
        b.moves[at], s.priorities[at] = b.moves[index], s.priorities[index]
        b.moves[index], s.priorities[index] = move, priority
        return move


@compiled
def _nudged(history: int, bonus: int) -> int:
    return history + bonus - history * abs(bonus) // _HISTORY_LIMIT


@compiled
def _reward(b: Board, s: State, move: int, bonus: int, height: int) -> None:
    placed = placing(b, move)
    if kernel.gain(b, move):
        victim = b.squares[target_of(move)]
        s.capture_history[placed, victim] = _nudged(s.capture_history[placed, victim], bonus)
        return
    path = move & 0x3FFF
    s.quiet_history[b.side, path] = _nudged(s.quiet_history[b.side, path], bonus)
    for earlier in (s.placings[height], s.placings[max(height - 1, 0)]):
        if earlier:
            s.reply_history[earlier, placed] = _nudged(s.reply_history[earlier, placed], bonus)


@compiled
def learn_from_cutoff(b: Board, s: State, start: int, index: int, depth: int, height: int) -> None:
    """Reward the move at `index`, and punish those that were searched before it."""
    bonus = min(220 * depth - 120, 1900)
    is_quiet = kernel.gain(b, b.moves[index]) == 0
    if is_quiet:
        s.killers[height] = b.moves[index]
    _reward(b, s, b.moves[index], bonus, height)
    for earlier in range(start, index):
        if s.priorities[earlier] != SKIPPED and (is_quiet or kernel.gain(b, b.moves[earlier])):
            _reward(b, s, b.moves[earlier], -bonus, height)
