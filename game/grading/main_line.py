"""How much of a record can be reviewed. Its arbiter may have let it go on where ours would not."""

from msgspec.structs import replace

from game.catalog import GAMES
from game.line import Line
from game.match.moving import MAX_PLIES
from game.records.record import NULL_MOVE, Record
from game.rules import Outcome


def lines_in(record: Record) -> list[Line]:
    """Its start, and each move up to a null move or an ending that play cannot go on from."""
    rules = GAMES[record.game]
    lines = [Line.starting_at(rules.set_up(record.start_fen))]
    for ply in record.plies[:MAX_PLIES]:
        line = lines[-1]
        if ply.move == NULL_MOVE and NULL_MOVE not in rules.parse_fen(line.fen).legal_moves:
            break
        if isinstance(rules.judge(line.recent[-1:]), Outcome):
            break
        lines.append(line.then(rules, ply.move))
    *earlier, last = (rules.judge(line.recent) for line in lines)
    is_overruled = any(isinstance(ruling, Outcome) for ruling in earlier) or (
        isinstance(last, Outcome) and record.result not in (last.result, "*")
    )
    # If a repetition did not count for the players, the engine must not count on one either.
    return [replace(line, recent=line.recent[-1:]) for line in lines] if is_overruled else lines
