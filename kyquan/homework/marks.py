"""How a pupil stands with one task, as a letter."""

from enum import StrEnum

from kyquan.lessons.signals import Happening
from kyquan.web.wire import Wire


class Mark(StrEnum):
    UNTRIED = "."
    BEGUN = "b"  # they have had a hint, and nothing more yet
    SOLVED = "s"
    HELPED = "h"  # solved with a hint, or at a later go
    FAILED = "f"
    CORRECTED = "c"  # failed, but they then found the answer
    GIVEN_UP = "g"  # failed, and they have seen the answer


NOT_APPLICABLE = "-"  # in a grid, for a pupil to whom it was not set
TO_DO = (Mark.UNTRIED, Mark.BEGUN)
STARS = {Mark.SOLVED: 3, Mark.HELPED: 2, Mark.CORRECTED: 1}


class MarkCounts(Wire):
    solved: int  # with help or without
    helped: int
    failed: int
    stars: int


def after(mark: Mark, what: Happening, *, has_one_answer: bool) -> Mark:
    """Where there is one answer the first go decides, since trying every move would find it."""
    if mark in (*STARS, Mark.GIVEN_UP):
        return mark
    if what == "hinted":
        return Mark.BEGUN if mark is Mark.UNTRIED else mark
    if what != "solved":
        return Mark.GIVEN_UP if what == "gave-up" and has_one_answer else Mark.FAILED
    if mark is Mark.UNTRIED:
        return Mark.SOLVED
    return Mark.CORRECTED if mark is Mark.FAILED and has_one_answer else Mark.HELPED


def tally(marks: str) -> MarkCounts:
    count = marks.count
    return MarkCounts(
        solved=count(Mark.SOLVED) + count(Mark.HELPED),
        helped=count(Mark.HELPED),
        failed=count(Mark.FAILED) + count(Mark.CORRECTED) + count(Mark.GIVEN_UP),
        stars=sum(stars * count(mark) for mark, stars in STARS.items()),
    )
