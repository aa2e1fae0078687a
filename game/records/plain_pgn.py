"""The quick way through chess PGN as programs write it: tags, one line of SAN, comments, a result.

Whatever is less regular, or wrong, is left to the reader that understands people.
"""

import re
from collections.abc import Callable, Iterator
from itertools import groupby

from game import chess
from game.chess import quick
from game.records.record import MAX_PLIES, Ply, RawGame, Record, paragraphs
from game.records.tokens import GLYPHS

_TAG = re.compile(r'\[(\w{1,60}) "([^"\\]{0,500})"\]\s*')
_COMMENTS = re.compile(r"\{([^}]*)\}")
_NUMBER = re.compile(r"\.(?=[A-Za-z])")  # that touches its move
_GLYPH = re.compile(r"\$\d{1,3}|[!?]{1,2}")
_RESULTS = ("1-0", "0-1", "1/2-1/2", "*")
_CHANGE_THE_READING = {"fen", "setup", "result", "variant", "game", "format", "red"}
_LONGEST_BLOCK = 100_000  # characters


def games_in(
    lines: Iterator[str], otherwise: Callable[[Iterator[str]], Iterator[RawGame]]
) -> Iterator[Record | RawGame]:
    for is_plain, group in groupby(_tried(lines), lambda each: isinstance(each, Record)):
        if is_plain:
            yield from (each for each in group if isinstance(each, Record))
        else:
            yield from otherwise(line for each in group if isinstance(each, list) for line in each)


def _tried(lines: Iterator[str]) -> Iterator[Record | list[str]]:
    """The game after an irregular one is left too, since words above its tags may belong to it."""
    follows_plain = True
    for block, is_whole in _blocks(lines):
        record = _record_in(block) if is_whole else None
        yield record if record and follows_plain else block
        follows_plain = record is not None


def _blocks(lines: Iterator[str]) -> Iterator[tuple[list[str], bool]]:
    """The lines from one Event tag to the next. Too many of them come in parts."""
    block, length, is_whole = list[str](), 0, True
    for line in lines:
        begins = line.startswith('[Event "') and not (block and block[-1].startswith("["))
        if block and (begins or length > _LONGEST_BLOCK):
            yield block, is_whole and begins
            block, length, is_whole = [], 0, begins
        block.append(line)
        length += len(line) + 1
    yield block, is_whole


def _record_in(block: list[str]) -> Record | None:
    tags: dict[str, str] = {}
    for line in block:
        if not (tag := _TAG.fullmatch(line)):
            break
        if tag[1] in tags:
            return None
        tags[tag[1]] = tag[2]
    text, stated = "\n".join(block[len(tags) :]), tags.pop("Result", None)
    if tags.pop("Variant", "Standard") != "Standard" or "Event" not in tags:
        return None
    if not _CHANGE_THE_READING.isdisjoint(map(str.lower, tags)):
        return None
    *moves, result = text.rsplit(None, 1) or [""]
    if not moves or result not in _RESULTS or stated not in (None, result):
        return None
    record = Record(chess.RULES.name, chess.RULES.start_fen, [], result, tags)
    return record if _fill(record, moves[0]) else None


def _fill(record: Record, text: str) -> bool:
    """Give a record the moves and comments of a text, if that is all that it holds."""
    plies, waiting = record.plies, list[str]()
    for index, part in enumerate(_COMMENTS.split(text)):
        if index % 2:
            waiting.append(part)
        elif not _add_words(record, part, waiting):
            return False
    _place(record, waiting)
    if len(plies) > MAX_PLIES or not (moves := quick.read([ply.move for ply in plies])):
        return False
    for ply, move in zip(plies, moves, strict=True):
        ply.move = move
    return True


def _add_words(record: Record, text: str, comments: list[str]) -> bool:
    plies = record.plies
    if "!" in text or "?" in text:
        text = _GLYPH.sub(r" \g<0>", text)
    for word in _NUMBER.sub(". ", text).split():
        if word[-1] == ".":
            if word != f"{len(plies) // 2 + 1}{'...' if len(plies) % 2 else '.'}":
                return False
            continue
        if comments:
            _place(record, comments)
        if word[0] not in "$!?":
            plies.append(Ply(word))
        elif plies and _GLYPH.fullmatch(word):
            plies[-1].glyphs.append(GLYPHS.get(word) or int(word[1:]))
        else:
            return False
    return True


def _place(record: Record, comments: list[str]) -> None:
    owner = record.plies[-1] if record.plies else record
    owner.comment = f"{owner.comment} {paragraphs(' '.join(comments))}".strip()
    comments.clear()
