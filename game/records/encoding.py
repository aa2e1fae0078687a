"""Finds a text file's encoding. Few files say, and Big5 often decodes as GBK without an error."""

import codecs
import re
import unicodedata
from collections.abc import Iterator
from functools import partial
from typing import IO

from game.rules import Refusal
from game.xiangqi.records import CHINESE_MOVE

_CHUNK = 1 << 16
_MAX_LINE = 1 << 20
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# Each Chinese encoding, the part of it that is tested, and the last lead byte of common characters.
_CHINESE = {"gb18030": ("gb2312", 0xD7), "cp950": ("big5", 0xC6)}


def _as_western(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)  # noqa: S101 (only decoders use this)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


# Files joined from several sources hold stray Latin-1 in their UTF-8.
codecs.register_error("western", _as_western)


def lines_of(file: IO[bytes]) -> Iterator[str]:
    """A seekable file's lines, in NFC and without their ends."""
    name = detect(file)
    file.seek(0)
    decoder = codecs.getincrementaldecoder(name)("western" if name == "utf-8" else "replace")
    rest = ""
    for chunk in iter(partial(file.read, _CHUNK), b""):
        *lines, rest = re.split("\r\n?|\n", rest + decoder.decode(chunk))
        if len(rest) > _MAX_LINE:
            raise Refusal("line-too-long")
        yield from map(_clean, lines)
    yield _clean(rest + decoder.decode(b"", final=True))


def _clean(line: str) -> str:
    return unicodedata.normalize("NFC", re.sub("[\ufeff\0\x1a]", "", line))


def detect(file: IO[bytes]) -> str:
    file.seek(0)
    head = file.read(_CHUNK)
    if marked := next((name for mark, name in _MARKS.items() if head.startswith(mark)), None):
        return marked
    even, odd = head[::2].count(0), head[1::2].count(0)
    if abs(even - odd) > len(head) / 16:
        return "utf-16-be" if even > odd else "utf-16-le"

    sample = _accented_lines(file)
    is_utf8 = ["\ufffd" not in line.decode("utf-8", "replace") for line in sample]
    if head.startswith(codecs.BOM_UTF8) or 2 * sum(is_utf8) >= len(sample):
        return "utf-8"
    text = b"\n".join(sample)
    evidence = {name: _chinese_evidence(text, name) for name in _CHINESE}
    best = max(evidence, key=lambda name: evidence[name])
    if evidence[best] >= (0, 0.7):
        return best
    # Windows-1258 writes most tones as a mark after the vowel.
    has_tones = re.search(
        "(?i)[aăâeêioôơuưy][\u0300\u0301\u0303\u0309\u0323]|đ[aâeiouư]|ươ",
        text.decode("cp1258", "replace"),
    )
    return "cp1258" if has_tones else "cp1252"


def _accented_lines(file: IO[bytes]) -> list[bytes]:
    """The first lines that are not ASCII, however far into the file they are."""
    file.seek(0)
    lines: list[bytes] = []
    while sum(map(len, lines)) < _CHUNK and (chunk := file.read(_CHUNK) + file.readline(_CHUNK)):
        lines += [line for line in chunk.splitlines() if not line.isascii()]
    return lines


def _chinese_evidence(data: bytes, name: str) -> tuple[int, float]:
    """How many moves an encoding yields, and what share of its characters are common ones."""
    text = data.decode(name, "replace")
    subset, last_lead = _CHINESE[name]
    foreign = [letter.encode(subset, "ignore") for letter in text if not letter.isascii()]
    common = sum(bool(code) and code[0] <= last_lead for code in foreign)
    moves = re.findall(CHINESE_MOVE, unicodedata.normalize("NFKC", text))
    # One accented capital and the letter after it can pass for a character, but not for a word.
    has_word = re.search("[\u4e00-\u9fff]{2}", text)
    return len(moves), common / len(foreign) if has_word else 0
