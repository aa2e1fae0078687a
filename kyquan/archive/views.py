"""What the pages show of a record."""

import re
from typing import Any, NamedTuple

from game.catalog import GAMES
from game.records.record import NULL_MOVE, Ply, Record, position_after
from game.records.writing import written
from game.rules import Position, Rules, Side
from kyquan.play.state import position_view

Json = dict[str, Any]


class SheetRow(NamedTuple):
    number: int
    moves: dict[Side, str]


def heading(record: Record) -> Json:
    tags = {name: value for name, value in record.tags.items() if re.search(r"[^?.\s-]", value)}
    return {
        "game": record.game,
        "first": tags.get("White") or tags.get("Red"),
        "second": tags.get("Black"),
        "event": tags.get("Event") or tags.get("Title"),
        "date": tags.get("Date", "").replace(".??", ""),
        "result": record.result,
        "tags": tags,
    }


def last_fen(record: Record) -> str:
    position = GAMES[record.game].parse_fen(record.start_fen)
    for ply in record.plies:
        position = position_after(position, ply.move)
    return str(position.fen)


def tree(record: Record) -> Json:
    """Every move with its position, since the browser knows no rules."""
    rules = GAMES[record.game]
    start = rules.parse_fen(record.start_fen)
    return {
        "game": record.game,
        "start": position_view(rules, None, "", start),
        "comment": _readable(record.comment),
        "plies": _line(rules, start, record.plies),
    }


def sheet_rows(record: Record, notation: str) -> list[SheetRow]:
    rules = GAMES[record.game]
    position = rules.parse_fen(record.start_fen)
    rows: dict[int, dict[Side, str]] = {}
    for ply in record.plies:
        rows.setdefault(position.move_number, {})[position.turn] = written(
            rules, position, ply.move, notation
        )
        position = position_after(position, ply.move)
    return [SheetRow(*row) for row in rows.items()]


def _line(rules: Rules[Any], position: Position, plies: list[Ply]) -> list[Json]:
    line = []
    for ply in plies:
        after = position_after(position, ply.move)
        line.append(
            {
                "move": ply.move,
                "number": position.move_number,
                "side": position.turn,
                "position": position_view(
                    rules, None if ply.move == NULL_MOVE else position, ply.move, after
                ),
                "glyphs": ply.glyphs,
                "comment": _readable(ply.comment),
                "comment_before": _readable(ply.comment_before),
                "variations": [_line(rules, position, each) for each in ply.variations],
            }
        )
        position = after
    return line


def _readable(comment: str) -> str:
    """Without the commands, such as [%clk 0:01:00], that are meant for programs."""
    return re.sub(r"\[%[^\[\]]*\]", "", comment).strip()
