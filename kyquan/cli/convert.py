"""`kyquan convert`: any supported record in, PGN or JSON out."""

import shutil
import sys
import tempfile
from typing import IO

from tqdm import tqdm

from game.records.reading import read_games
from game.records.writing import as_json, as_pgn
from kyquan.web.problems import describe


def convert(file: IO[bytes], to: str, notation: str | None) -> bool:
    """Write the games to standard output, and their problems to standard error. True if none."""
    if not file.seekable():
        with tempfile.TemporaryFile() as copy:
            shutil.copyfileobj(file, copy)
            copy.seek(0)
            return convert(copy, to, notation)
    is_sound = True
    is_quiet = sys.stdout.isatty() or not sys.stderr.isatty()
    for number, record, problems in tqdm(
        read_games(file), unit=" games", delay=1, disable=is_quiet
    ):
        if record:
            text = as_json(record) if to == "json" else as_pgn(record, notation)
            sys.stdout.buffer.write(text.encode())
        for problem in problems:
            is_sound = False
            tqdm.write(describe(number, problem), file=sys.stderr)
    return is_sound
