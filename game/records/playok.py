"""PlayOK's .wxf files, rewritten line by line as PGN."""

import re
from collections.abc import Iterable, Iterator

MARK = "START{"
_HEADER = re.compile(r"(FORMAT|RED|BLACK|RESULT|DATE|EVENT|SITE|FEN)\s+([^;]*)")


def as_pgn(lines: Iterable[str]) -> Iterator[str]:
    for line in lines:
        if header := _HEADER.match(line.strip()):
            value = re.sub(r'(["\\])', r"\\\1", header[2].strip())
            yield f'[{header[1].title()} "{value}"]'
        else:
            yield line.replace(MARK, " ").replace("}END", " * ")
