"""Cuts a study that is too large down to what a record may hold."""

from game.records.record import MAX_NESTING, MAX_PLIES, RawGame
from game.rules import Refusal


def trim(raw: RawGame) -> None:
    """The main line is kept first, then its variations, then theirs."""
    kept = total = 0
    lines = [(raw.plies, 0, True)]
    for line, depth, is_kept in lines:
        room = MAX_PLIES - kept if is_kept and depth < MAX_NESTING else 0
        for index, ply in enumerate(line):
            lines += ((each, depth + 1, index < room) for each in ply.variations)
        total += len(line)
        del line[room:]
        kept += len(line)
    if kept < total:
        raw.problems.append(Refusal("moves-left-out", kept=kept, left_out=total - kept))
