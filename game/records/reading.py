"""Reads a file of games without being told its game, format, notation or encoding."""

import html
import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import IO

from game.records import dhtmlxq, drafts, playok, xqf
from game.records.encoding import lines_of
from game.records.judging import judge
from game.records.record import Draft, Fault, Reading
from game.records.tokens import tokenise
from game.rules import Refusal

_LINES_TO_RECOGNISE = 5000
_MAX_PAGE = 4_000_000  # characters of a web page, which unlike PGN is read whole


def read_games(file: IO[bytes]) -> Iterator[Reading]:
    """Each game of a seekable file in turn. Whatever is wrong is a fault, never an exception."""
    number = 0
    try:
        for number, draft in enumerate(_drafts_in(file), start=1):
            yield judge(number, draft)
        if number == 0:
            raise Refusal("no-game-found")
    except Refusal as refusal:
        yield Reading(number + 1, None, [Fault(refusal)])


def _drafts_in(file: IO[bytes]) -> Iterator[Draft]:
    if xqf.is_xqf(head := file.read(1024)):
        return iter([xqf.draft_of(head + file.read(xqf.MAX_BYTES))])
    rest = lines_of(file)
    first_lines = list(islice(rest, _LINES_TO_RECOGNISE))
    lines: Iterator[str] = chain(first_lines, rest)
    if any(dhtmlxq.MARK in line for line in first_lines):
        return dhtmlxq.drafts_in(_whole(lines))
    if any(line.lstrip().startswith(playok.MARK) for line in first_lines):
        lines = playok.as_pgn(lines)
    elif re.match(r"(?is)\s*<.*?(html|body|\bp>|\bbr\b)", "".join(first_lines[:20])[:5000]):
        lines = iter(_text_of_page(_whole(lines)).splitlines())
    return drafts.drafts_in(tokenise(lines))


def _whole(lines: Iterator[str]) -> str:
    kept, length = [], 0
    for line in lines:
        kept.append(line)
        if (length := length + len(line) + 1) > _MAX_PAGE:
            raise Refusal("record-too-large")
    return "\n".join(kept)


def _text_of_page(page: str) -> str:
    page = re.sub(r"(?is)<(script|style)\b.*?(</\1>|\Z)", "", page)
    page = re.sub(r"(?i)<(br|/p|/div|/li|/tr|/h\d|/title)\b[^<>]*>", "\n", page)
    page = re.sub(r"(?i)</?(a|b|i|u|em|font|span|strong)\b[^<>]*>", "", page)
    return html.unescape(re.sub("<[^<>]*>", " ", page))
