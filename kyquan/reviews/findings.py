"""Writes a review into a record: a mark and a sentence for each mistake, and its lines beside it.

Nothing that the record has is changed or removed, and doing it again adds nothing.
"""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any

from flask_babel import gettext as _

from game.grading.chances import Label
from game.grading.grades import Why, explain, grades
from game.grading.survey import Survey
from game.records.record import MAX_PLIES, Ply, Record, every_ply
from game.rules import IllegalMove, Position, Refusal, Rules
from kyquan.web.vocabulary import vocabulary

_GLYPHS = {Label.INACCURACY: 6, Label.MISTAKE: 2, Label.BLUNDER: 4}
_MOVE_MARKS = range(1, 7)  # from ! to ?!


def annotated(record: Record, survey: Survey, notation: str) -> Record:
    record, rules = deepcopy(record), survey.rules
    replies = []
    for number, graded in enumerate(grades(survey)):
        if not graded.label:
            continue
        ply, position = record.plies[number], rules.parse_fen(survey.lines[number].fen)
        better, played, why = explain(survey, number)
        if not any(glyph in _MOVE_MARKS for glyph in ply.glyphs):
            ply.glyphs.insert(0, _GLYPHS[graded.label])
        words = [_name(graded.label), _sentence(rules.name, why)]
        if line := _recordable(rules, position, better):
            is_new = _add_variation(ply, line)
        else:  # the better move turns a piece over, and nobody knows what it would have been
            texts = {
                name: rules.write_move(position, graded.best, name) for name in rules.notations
            }
            is_new = not any(text in ply.comment for text in texts.values())
            words.append(_("Better: {move}").format(move=texts[notation]))
        if is_new:
            ply.comment = f"{ply.comment}\n{' '.join(filter(None, words))}".strip()
        replies.append((number + 1, _recordable(rules, position.after(ply.move), played[1:])))
    # Afterwards, since the reply to one mistake may be the better move for the next.
    for number, line in replies:
        if line and number < len(record.plies):
            _add_variation(record.plies[number], line)
    if sum(1 for _ply in every_ply(record.plies)) > MAX_PLIES:
        raise Refusal("record-too-large")
    return record


def _recordable(rules: Rules[Any], position: Position, moves: Sequence[str]) -> list[Ply]:
    """Up to the first move that a record could not hold without saying what came of it."""
    line = []
    for move in moves:
        try:
            rules.check_move(position, move)
        except IllegalMove:
            break
        line.append(Ply(move))
        position = position.after(move)
    return line


def _add_variation(ply: Ply, line: list[Ply]) -> bool:
    if line[0].move in (ply.move, *(each[0].move for each in ply.variations if each)):
        return False
    ply.variations.append(line)
    return True


def _name(label: Label) -> str:
    names = {
        Label.INACCURACY: _("Inaccuracy"),
        Label.MISTAKE: _("Mistake"),
        Label.BLUNDER: _("Blunder"),
    }
    return f"{names[label]}."


def _sentence(game: str, why: Why | None) -> str:
    """In the words of the review's page."""
    if why is None:
        return ""
    texts: dict[tuple[str, bool], str] = {
        ("allowed-mate", False): _("It allows mate in {moves}."),
        ("missed-mate", False): _("It misses mate in {moves}."),
        ("lost-piece", False): _("It loses the {piece}."),
        ("lost-piece", True): _("It loses the {piece} for the {price}."),
        ("missed-piece", False): _("It misses winning the {piece}."),
        ("missed-piece", True): _("It misses winning the {piece} for the {price}."),
        ("missed-win", False): _("It lets a winning position slip."),
    }
    pieces = vocabulary()[game].pieces
    piece, price = pieces.get(why.piece or ""), pieces.get(why.price or "")
    return texts[why.kind, bool(why.price)].format(moves=why.moves, piece=piece, price=price)
