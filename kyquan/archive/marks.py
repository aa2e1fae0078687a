"""All that the explorer must know of a game without loading it, in one byte."""

from game.records.facts import name_key, players
from game.records.record import Record
from game.rules import Side

RESULTS = ("1-0", "1/2-1/2", "0-1", "*")
OWN_SIDE = {Side.FIRST: 4, Side.SECOND: 8}  # which its owner played
REPEAT = 16  # of a game that its owner played here, and that counts already
ALL = range(32)


def mark_of(record: Record, owner_name: str) -> int:
    own = name_key(owner_name)
    sides = zip(OWN_SIDE.values(), players(record), strict=True)
    return RESULTS.index(record.result) + sum(
        bit for bit, name in sides if own and name_key(name) == own
    )


def result_of(mark: int) -> str:
    return RESULTS[mark % len(RESULTS)]
