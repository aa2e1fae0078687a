"""What makes two records the same, even after one has been exported and read again."""

import hashlib
import re
from collections.abc import Iterator

from game.records.record import Ply, Record


def fingerprint(record: Record) -> str:
    """Stored beside each record, so a change here needs a migration."""
    tags = sorted(
        f"{name}={value}" for name, value in record.tags.items() if re.search(r"[^?.\s]", value)
    )
    parts = [record.game, record.start_fen, record.result, *tags, record.comment]
    # An export changes spacing and braces, and adds tags that say nothing.
    words = " ".join([*parts, *_words(record.plies)]).replace("｝", "}").split()
    return hashlib.sha256(" ".join(words).encode(errors="replace")).hexdigest()


def _words(line: list[Ply]) -> Iterator[str]:
    for ply in line:
        glyphs = "".join(f" ${each}" for each in ply.glyphs) if ply.glyphs else ""
        yield f"{ply.comment_before} {ply.move}{glyphs} {ply.comment}"
        for variation in ply.variations:
            yield from ("(", *_words(variation), ")")
