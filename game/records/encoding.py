"""A text file's lines. Few files say what their encoding is."""

import io
import re
import unicodedata
from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import IO

import chardet

from game.rules import Refusal

_SAMPLE = 1 << 16
_MAX_LINE = 1 << 20
_UNSEEN = re.compile("[\ufeff\0\x1a\n]")
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030", "big5"),
    *("cp1250", "cp1251", "cp1252", "cp1258"),
)


def lines_of(file: IO[bytes]) -> Iterator[str]:
    """A seekable file's lines, in NFC and without their ends."""
    encoding = chardet.detect(_sample(file), include_encodings=_ENCODINGS)["encoding"]
    file.seek(0)
    text = io.TextIOWrapper(file, encoding or "utf-8", "replace")
    try:
        for line in iter(partial(text.readline, _MAX_LINE), ""):
            if len(line) == _MAX_LINE:
                raise Refusal("line-too-long")
            yield unicodedata.normalize("NFC", _UNSEEN.sub("", line))
    finally:
        if not file.closed:
            text.detach()  # or it would close the file


def _sample(file: IO[bytes]) -> bytes:
    """A large file may have no accent until far into it."""
    file.seek(0)
    blocks = iter(lambda: file.read(_SAMPLE) + file.readline(_SAMPLE // 2), b"")
    first = next(blocks, b"")
    return next((block for block in chain([first], blocks) if not block.isascii()), first)
