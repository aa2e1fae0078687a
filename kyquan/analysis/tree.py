"""A record's moves and variations: on their way to the analysis board, and back from it."""

import re
from collections.abc import Iterator
from itertools import count
from typing import Any

import gevent
import msgspec

from game.line import visit_of
from game.records.record import MAX_NESTING, MAX_PLIES, NULL_MOVE, Ply, Record, position_after
from game.rules import IllegalMove, Position, Refusal, Rules, Visit
from kyquan.analysis.positions import MOST_RECENT_PLIES, playable, rules_of, ruling
from kyquan.payloads import Json, one_line

_RESULTS = ("1-0", "0-1", "1/2-1/2", "*")
_TAG_NAME = re.compile(r"(?!(?:fen|setup|result|variant|game|format)$)\w{1,60}", re.IGNORECASE)
_MOST_TAG_LETTERS = 500


def shown(record: Record) -> Json:
    """The record, with the position after every move."""
    rules, counter = rules_of(record.game), _plies()

    def line(position: Position, plies: list[Ply], recent: list[Visit]) -> list[Json]:
        found = []
        for ply in plies:
            next(counter)
            variations = [line(position, each, recent) for each in ply.variations]
            after = position_after(position, ply.move)
            before, earlier = (None, []) if ply.move == NULL_MOVE else (position, recent)
            recent = [*earlier[-MOST_RECENT_PLIES:], visit_of(ply.move, after)]
            view = playable(rules, before, ply.move, after)
            # A game that has a result was judged by its own arbiter.
            if ply is plies[-1] and (record.result == "*" or not after.legal_moves):
                view |= ruling(rules, recent)
            notes: Json = {"comment": ply.comment, "comment_before": ply.comment_before}
            notes |= {"glyphs": ply.glyphs, "variations": variations}
            found.append({"move": ply.move, "position": view} | notes)
            position = after
        return found

    start = rules.parse_fen(record.start_fen)
    return {
        "game": record.game,
        "start": playable(rules, None, "", start) | ruling(rules, [visit_of("", start)]),
        "comment": record.comment,
        "plies": line(start, record.plies, [visit_of("", start)]),
        "result": record.result,
        "tags": record.tags,
    }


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
    rules = rules_of(record.game)
    start = rules.set_up(record.start_fen)
    _check(rules, start, record.plies, _plies(), 0)
    tags = {name: one_line(value)[:_MOST_TAG_LETTERS] for name, value in record.tags.items()}
    comment = one_line(record.comment)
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
        ply.comment, ply.comment_before = one_line(ply.comment), one_line(ply.comment_before)
        ply.glyphs = [glyph for glyph in ply.glyphs if 0 <= glyph < 256]
        ply.variations = [each for each in ply.variations if each]
        for variation in ply.variations:
            _check(rules, position, variation, counter, depth + 1)
        position = position_after(position, ply.move)


def _plies() -> Iterator[int]:
    """Counts from 1, and now and then lets the moves of live games through."""
    for number in count(1):
        if number % 20 == 0:
            gevent.sleep(0.001)
        yield number
