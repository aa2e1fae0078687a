"""A record's moves and variations: on their way to the analysis board, and back from it."""

import re
from collections.abc import Iterator
from itertools import count
from typing import Any

import msgspec

from game.catalog import variant_called
from game.line import visit_of
from game.records.record import MAX_NESTING, MAX_PLIES, NULL_MOVE, Ply, Record, position_after
from game.rules import IllegalMove, Position, Refusal, Rules, Visit
from kyquan.analysis.positions import MOST_RECENT_PLIES, playable
from kyquan.analysis.views import ShownPly, ShownRecord
from kyquan.web.payloads import many_lines, one_line

_RESULTS = ("1-0", "0-1", "1/2-1/2", "*")
_TAG_NAME = re.compile(r"(?!(?:fen|setup|result|variant|game|format)$)\w{1,60}", re.IGNORECASE)
_MOST_TAG_LETTERS = 500


def shown(record: Record) -> ShownRecord:
    """The record, with the position after every move."""
    rules = variant_called(record.game).rules

    def line(position: Position, plies: list[Ply], recent: list[Visit]) -> list[ShownPly]:
        found = []
        for ply in plies:
            variations = [line(position, each, recent) for each in ply.variations]
            after = position_after(position, ply.move)
            before, earlier = (None, []) if ply.move == NULL_MOVE else (position, recent)
            recent = [*earlier[-MOST_RECENT_PLIES:], visit_of(ply.move, after)]
            # A game that has a result was judged by its own arbiter.
            is_judged = ply is plies[-1] and (record.result == "*" or not after.legal_moves)
            view = playable(rules, before, ply.move, after, recent if is_judged else ())
            found.append(
                ShownPly(ply.move, view, ply.comment, ply.comment_before, ply.glyphs, variations)
            )
            position = after
        return found

    start = rules.parse_fen(record.start_fen)
    recent = [visit_of("", start)]
    first, plies = playable(rules, None, "", start, recent), line(start, record.plies, recent)
    return ShownRecord(record.game, first, record.comment, plies, record.result, record.tags)


def received(text: str | bytes) -> Record:
    """The record that a browser sent as JSON, with every move checked and every text tidied."""
    try:
        record = msgspec.json.decode(text, type=Record)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Refusal("bad-request", cause=str(error)[:200]) from error
    except RecursionError as error:
        raise Refusal("record-too-large") from error
    if record.result not in _RESULTS:
        raise Refusal("bad-request", cause="result")
    if not all(map(_TAG_NAME.fullmatch, record.tags)):
        raise Refusal("bad-request", cause="tags")
    rules = variant_called(record.game).rules
    start = rules.set_up(record.start_fen)
    _check(rules, start, record.plies, count(1), 0)
    tags = {name: one_line(value)[:_MOST_TAG_LETTERS] for name, value in record.tags.items()}
    comment = many_lines(record.comment)
    return Record(record.game, start.fen, record.plies, record.result, tags, comment)


def _check(
    rules: Rules[Any], position: Position, plies: list[Ply], counter: Iterator[int], depth: int
) -> None:
    for ply in plies:
        if next(counter) > MAX_PLIES or depth > MAX_NESTING:
            raise Refusal("record-too-large")
        if ply.move != NULL_MOVE:
            rules.check_move(position, ply.move)
        elif position.checked_square:
            raise IllegalMove("null-move-in-check")
        ply.comment, ply.comment_before = map(many_lines, (ply.comment, ply.comment_before))
        ply.glyphs = [glyph for glyph in ply.glyphs if 0 <= glyph < 256]
        ply.variations = [each for each in ply.variations if each]
        for variation in ply.variations:
            _check(rules, position, variation, counter, depth + 1)
        position = position_after(position, ply.move)
