"""What the pages show of a record."""

import re
from typing import NamedTuple

from game.catalog import GAMES
from game.records.record import Record, position_after
from game.records.writing import written
from game.rules import Side
from kyquan.web.payloads import Json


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
