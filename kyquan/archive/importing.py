"""Imports a file one game at a time, reporting as it goes."""

import io
from collections.abc import Iterator
from typing import Any

import gevent

from game.records.reading import read_games
from kyquan.archive import store
from kyquan.faults import describe

_BREATH_SECONDS = 0.001  # unlike 0, long enough for every waiting move to be handled
_MOST_FAULTS = 200  # listed; the rest are counted


class _YieldingReader(io.BufferedReader):
    """Lets other greenlets run at each block, even in a file that holds no game at all."""

    def read(self, size: int | None = -1, /) -> bytes:
        gevent.sleep(_BREATH_SECONDS)
        return super().read(size)


def import_games(user_id: int, raw: io.RawIOBase) -> Iterator[dict[str, Any]]:
    """Yields the progress after each game, with that game's faults."""
    file = _YieldingReader(raw)
    size = max(file.seek(0, io.SEEK_END), 1)
    file.seek(0)
    added = known = faults = 0
    for reading in read_games(file):
        record_id = None
        # A game whose very first move is wrong has nothing worth keeping.
        if reading.record and (reading.record.plies or not reading.faults):
            record_id, is_new = store.add(user_id, reading.record)
            added, known = added + is_new, known + (not is_new)
        listed = reading.faults[: max(_MOST_FAULTS - faults, 0)]
        faults += len(reading.faults)
        messages = [describe(reading.number, fault) for fault in listed]
        counts = {"added": added, "known": known, "faults": faults}
        yield counts | {"share": file.tell() / size, "id": record_id, "messages": messages}
        gevent.sleep(_BREATH_SECONDS)
