"""Reads a file of games without being told its game, format, notation or encoding."""

import html
import re
from collections.abc import Iterator
from itertools import chain, islice, takewhile
from typing import IO

from game.records import ccbridge, dhtmlxq, gathering, mentions, plain_pgn, playok, xqf, zips
from game.records.binary_trees import MAX_BYTES
from game.records.checking import judge
from game.records.encoding import lines_of
from game.records.passages import passages
from game.records.record import Problem, RawGame, Reading, Record
from game.rules import Refusal

_LINES_TO_RECOGNISE = 5000
_MAX_PAGE = 4_000_000  # characters of a web page, which unlike PGN is read whole
_MAX_GAP = 4_000_000  # characters from one game to the next
_OTHER_ARCHIVES = (b"Rar!", b"7z\xbc\xaf", b"\x1f\x8b", b"\x28\xb5\x2f\xfd", b"BZh9", *zips.MARKS)
_DOCUMENTS = (b"%PDF", b"\xd0\xcf\x11\xe0", b"{\\rtf")
_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8")

_Found = tuple[str, int, RawGame | Record | Refusal]  # with its file in a zip, and its number


def read_games(file: IO[bytes], skipped: int = 0) -> Iterator[Reading]:
    """Each game of a seekable file in turn. Whatever is wrong is a problem, never an exception.

    The first `skipped` come empty, which saves checking their moves.
    """
    for index, (name, number, found) in enumerate(_found_in(file)):
        if index < skipped:
            yield Reading(number, None, [])
        elif isinstance(found, Record):
            yield Reading(number, found, [])
        elif isinstance(found, Refusal):
            yield Reading(number, None, [Problem(found, file=name)])
        else:
            _, record, problems = judge(number, found)
            yield Reading(number, record, [each._replace(file=name) for each in problems])


def _found_in(file: IO[bytes]) -> Iterator[_Found]:
    is_zip = file.read(4) in zips.MARKS
    file.seek(0)
    return _games_in_zip(file) if is_zip else _games_in(file)


def _games_in_zip(file: IO[bytes]) -> Iterator[_Found]:
    try:
        if not (archive := zips.Zip(file)).files:
            raise Refusal("no-game-found")
    except Refusal as refusal:
        yield "", 1, refusal
        return
    for member in archive.files:
        try:
            with archive.unpacked(member) as unpacked:
                yield from _games_in(unpacked, member.filename)
        except Refusal as refusal:
            yield member.filename, 1, refusal


def _games_in(file: IO[bytes], name: str = "") -> Iterator[_Found]:
    number = 0
    try:
        for number, game in enumerate(_raw_games_in(file), start=1):
            yield name, number, game
        if number == 0:
            raise Refusal("no-game-found")
    except Refusal as refusal:
        yield name, number + 1, refusal


def _raw_games_in(file: IO[bytes]) -> Iterator[RawGame | Record]:
    if xqf.is_xqf(head := file.read(1024)):
        return iter([xqf.draft_of(head + file.read(MAX_BYTES))])
    if head.startswith(ccbridge.RECORD):
        return iter([ccbridge.record_in(head + file.read(MAX_BYTES))])
    if head.startswith(ccbridge.LIBRARY):
        return ccbridge.library_in(file)
    if head.startswith(_OTHER_ARCHIVES):
        raise Refusal("compressed-file")
    if head.startswith(_DOCUMENTS):
        raise Refusal("office-document")
    return iter([]) if head.startswith(_PICTURES) else _raw_games_in_text(lines_of(file))


def _raw_games_in_text(rest: Iterator[str]) -> Iterator[RawGame | Record]:
    first_lines = list(islice(rest, _LINES_TO_RECOGNISE))
    lines: Iterator[str] = chain(first_lines, rest)
    if any(ccbridge.XML in line for line in first_lines[:5]):
        return iter([ccbridge.xml_record_in(_whole(lines))])
    if any(dhtmlxq.MARK in line for line in first_lines):
        return dhtmlxq.raw_games_in(_whole(lines))
    if any(line.lstrip().startswith(playok.MARK) for line in first_lines):
        lines = playok.as_pgn(lines)
    elif re.match(r"(?is)\s*<.*?(html|body|\bp>|\bbr\b|\bdiv\b)", "".join(first_lines[:20])[:5000]):
        lines = iter(_text_of_page(_whole(lines)).splitlines())
    return _while_games_come(lines)


def _while_games_come(lines: Iterator[str]) -> Iterator[RawGame | Record]:
    """A large file of something else would be read for minutes, with no sign of progress."""
    gap = 0

    def is_worth_reading(line: str) -> bool:
        nonlocal gap
        gap += len(line) + 1
        return gap <= _MAX_GAP

    for game in plain_pgn.games_in(takewhile(is_worth_reading, lines), _raw_games_among_words):
        gap = 0 if gap <= _MAX_GAP else gap
        yield game
    if gap > _MAX_GAP:
        raise Refusal("no-more-games", most=_MAX_GAP // 1_000_000)


def _raw_games_among_words(lines: Iterator[str]) -> Iterator[RawGame]:
    return gathering.raw_games_in(mentions.played(passages(lines)))


def _whole(lines: Iterator[str]) -> str:
    kept, length = [], 0
    for line in lines:
        kept.append(line)
        if (length := length + len(line) + 1) > _MAX_PAGE:
            raise Refusal("file-too-large", most=_MAX_PAGE // 1_000_000)
    return "\n".join(kept)


def _text_of_page(page: str) -> str:
    page = re.sub(r"(?is)<(script|style|nav)\b.*?(</\1>|\Z)|<!--.*?(-->|\Z)", "", page)
    page = re.sub(r"(?i)<(br|/p|/div|/li|/tr|/h\d|/title)\b[^<>]*>", "\n", page)
    page = re.sub(r"(?i)</?(a|b|i|u|em|font|span|strong)\b[^<>]*>", "", page)
    return html.unescape(re.sub("<[^<>]*>", " ", page))
