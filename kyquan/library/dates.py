"""Searching by date. A date is a number such as 19990423, with zeros for what is not known."""

import calendar
from datetime import date, datetime, time, timedelta

import sqlalchemy as sa

from game.records.facts import date_number
from game.rules import Refusal
from kyquan.archive.tables import records
from kyquan.play.tables import games
from kyquan.web.i18n import local_zone

_ZONES_APART = timedelta(days=2)  # at most
_FIRST_YEAR, _LAST_YEAR = 1971, 2999  # for which every system has timestamps


def between(since: str, until: str) -> sa.ColumnElement[bool]:
    """A game played here is indexed by the server's day, but shown and found by the visitor's."""
    first, last = _typed(since) if since else 1, _typed(until or "9999")
    last += 9999 if last % 10_000 == 0 else 99 if last % 100 == 0 else 0
    begins, ends = _day(first), _day(last) + timedelta(days=1)
    is_near = records.c.date.between(
        min(first, _number(begins - _ZONES_APART)), max(last, _number(ends + _ZONES_APART))
    )
    # The index alone settles these, which are nearly all.
    is_well_inside = records.c.date.between(
        max(first, _number(begins + _ZONES_APART)), min(last, _number(ends - _ZONES_APART) - 1)
    )
    was_imported = records.c.game_id.is_(None) & records.c.date.between(first, last)
    was_played = sa.exists().where(
        games.c.id == records.c.game_id,
        games.c.created_at.between(_midnight(begins), _midnight(ends) - 1),
    )
    return is_near & (is_well_inside | was_imported | was_played)


def _typed(text: str) -> int:
    if not (number := date_number(text)):
        raise Refusal("bad-date", text=text)
    return number


def _number(day: date) -> int:
    return int(f"{day:%Y%m%d}")


def _day(number: int) -> date:
    """The nearest real one."""
    year = min(max(number // 10_000, _FIRST_YEAR), _LAST_YEAR)
    month = min(max(number // 100 % 100, 1), 12)
    return date(year, month, min(max(number % 100, 1), calendar.monthrange(year, month)[1]))


def _midnight(day: date) -> int:
    return 1000 * int(datetime.combine(day, time(), local_zone()).timestamp())
