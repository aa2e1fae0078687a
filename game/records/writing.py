"""Writes a record as PGN, or as a line of JSON."""

import json
import re
from collections.abc import Iterator
from typing import Any

from game.catalog import GAMES
from game.records.record import NULL_MOVE, Ply, Record, position_after
from game.rules import Position, Rules, Side

_WIDTH = 79


def as_json(record: Record) -> str:
    moves = [ply.move for ply in record.plies]
    fields = {"game": record.game, "start_fen": record.start_fen, "moves": moves}
    return json.dumps(fields | {"result": record.result, "tags": record.tags}) + "\n"


def as_pgn(record: Record, notation: str | None = None) -> str:
    """In `notation` if the record's game has it, and otherwise in that game's usual one."""
    rules = GAMES[record.game]
    notation = (
        notation
        if notation and notation in rules.records.notations
        else next(iter(rules.records.notations))
    )
    header = "".join(
        f'[{name} "{_escaped(value)}"]\n' for name, value in _tags(record, notation).items()
    )
    start = rules.parse_fen(record.start_fen)
    words = [*_comment(record.comment), *_line(rules, start, record.plies, notation), record.result]
    rows = [""]
    for word in words:
        if rows[-1] and len(rows[-1]) + len(word) >= _WIDTH:
            rows.append("")
        rows[-1] += f" {word}" if rows[-1] else word
    return header + "\n" + "\n".join(rows) + "\n\n"


def written(rules: Rules[Any], position: Position, move: str, notation: str) -> str:
    return "--" if move == NULL_MOVE else rules.write_move(position, move, notation)


def _tags(record: Record, notation: str) -> dict[str, str]:
    rules = GAMES[record.game]
    roster = {"Event": "?", "Site": "?", "Date": "????.??.??", "Round": "?"}
    players = {"White" if "White" in record.tags else rules.records.first_player: "?", "Black": "?"}
    tags = {**rules.records.tags, **roster, **players, "Result": record.result, **record.tags}
    if label := rules.records.notations[notation]:
        tags["Format"] = label
    if record.start_fen != rules.start_fen or (rules.starts and record.plies):
        tags |= {"SetUp": "1", "FEN": record.start_fen}
    return tags


def _escaped(value: str) -> str:
    return re.sub(r'(["\\])', r"\\\1", re.sub(r"[\x00-\x1f]", " ", value))


def _comment(text: str) -> list[str]:
    """PGN has no way to put a closing brace in a comment."""
    # It is never wrapped, so each line break is its writer's. No line may pass for a new game.
    safe = re.sub(r"\n(?=[%[])", "\n ", text.replace("}", "｝"))
    return [f"{{ {safe} }}"] if text else []


def _line(rules: Rules[Any], position: Position, plies: list[Ply], notation: str) -> Iterator[str]:
    needs_number = True
    for ply in plies:
        yield from _comment(ply.comment_before)
        text = written(rules, position, ply.move, notation)
        if position.turn is Side.FIRST:
            yield f"{position.move_number}. {text}"
        else:
            yield (
                f"{position.move_number}... {text}" if needs_number or ply.comment_before else text
            )
        yield from (f"${glyph}" for glyph in ply.glyphs)
        yield from _comment(ply.comment)
        for variation in ply.variations:
            yield from ["(", *_line(rules, position, variation, notation), ")"]
        needs_number = bool(ply.comment or ply.glyphs or ply.variations)
        position = position_after(position, ply.move)
