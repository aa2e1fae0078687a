"""The files in a zip, within limits that keep a small one from unpacking to a huge one."""

import re
import shutil
import struct
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from game.rules import Refusal

MARKS = (b"PK\3\4", b"PK\5\6")
MOST_FILES, MOST_MB = 100_000, 200
_IN_MEMORY = 4_000_000  # bytes
ADDED_BY_SYSTEMS = re.compile(r"(?i)(^|/)(__MACOSX/|\.[^/.]|thumbs\.db$|desktop\.ini$)|/$")
# Python unpacks the other methods without a bound on memory.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_ERRORS = (zipfile.BadZipFile, zlib.error, struct.error, EOFError, NotImplementedError, OSError)


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (*_ERRORS, ValueError, OverflowError) as error:
        raise Refusal("damaged-file") from error


class Zip:
    def __init__(self, file: IO[bytes]) -> None:
        with _refusing_damage():
            self._archive = zipfile.ZipFile(file)
        everything = self._archive.infolist()
        if (
            len(everything) > MOST_FILES
            or sum(each.file_size for each in everything) > MOST_MB * 1e6
        ):
            raise Refusal("zip-too-large", files=MOST_FILES, most=MOST_MB)
        if {"[Content_Types].xml", "mimetype"} & set(self._archive.namelist()):
            raise Refusal("office-document")
        self.files = [each for each in everything if not ADDED_BY_SYSTEMS.search(each.filename)]

    def unpacked(self, member: zipfile.ZipInfo) -> IO[bytes]:
        """Unpacked whole, since only its end shows whether it is sound. The caller closes it."""
        if member.flag_bits & 1 or member.compress_type not in _METHODS:
            raise Refusal("zip-locked")
        copy = tempfile.SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115
        with _refusing_damage(), self._archive.open(member) as packed:
            shutil.copyfileobj(packed, copy)
        copy.seek(0)
        return copy
