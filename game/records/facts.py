"""What a record is searched and sorted by. These are stored, so a change needs a migration."""

import re
from functools import cache, lru_cache
from typing import Any

from game.names import STROKES, without_accents
from game.records.record import Record

_HAN = "[\u3400-\u9fff\U00020000-\U0003ffff]"
_WORD = re.compile(rf"{_HAN}|\d+|(?:(?!{_HAN})[^\W\d_])+")
_LONGEST_KEY = 120
_YEAR_FIRST = re.compile(r"(?<!\d)(\d{4})(?:\D{0,2}?(\d\d?)(?:\D{0,2}?(\d\d?))?)?(?!\d)")
_SHORT_YEAR = re.compile(r"\s*([4-9]\d)-(\d\d?)-(\d\d?)\s*")  # too large for a day, as in 84-1-4
_DAY_FIRST = re.compile(r"(?<!\d)(\d\d?)[-./](\d\d?)[-./](\d{4})(?!\d)")


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """Its words, without case or accents. A Chinese character is a word, in its simple form."""
    words = _WORD.findall(without_accents(name).translate(STROKES))
    return " ".join(map(_simplified, words))[:_LONGEST_KEY].strip()


def is_chinese(word: str) -> bool:
    return bool(re.match(_HAN, word))


@lru_cache(maxsize=8192)
def _simplified(word: str) -> str:
    return str(_converter().convert(word)) if is_chinese(word) else word


@cache
def _converter() -> Any:
    import opencc  # noqa: PLC0415 (most processes never need it)

    return opencc.OpenCC("t2s")


def date_number(text: str) -> int:
    """As in 19990423, with zeros for what is not known. 23/04/1999 has its day first."""
    if found := _DAY_FIRST.search(text):
        day, month, year = map(int, found.groups())
        day, month = (month, day) if month > 12 else (day, month)
    elif found := _YEAR_FIRST.search(text):
        year, month, day = map(int, found.groups("0"))
    elif found := _SHORT_YEAR.fullmatch(text):
        year, month, day = map(int, found.groups())
        year += 1900
    else:
        return 0
    return 10_000 * year + (100 * month + day if month <= 12 and day <= 31 else 0)


def players(record: Record) -> tuple[str, str]:
    return record.tags.get("White") or record.tags.get("Red", ""), record.tags.get("Black", "")


def facts_of(record: Record) -> dict[str, Any]:
    tags, (first, second) = record.tags, players(record)
    return {
        "game": record.game,
        "result": record.result,
        "first_key": name_key(first),
        "second_key": name_key(second),
        "event_key": name_key(tags.get("Event") or tags.get("Title", "")),
        "date": date_number(tags.get("Date", "")) or date_number(tags.get("UTCDate", "")),
    }
