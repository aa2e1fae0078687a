"""People's names as they are typed: often without their accents."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from itertools import count

# Unicode does not count a stroke as an accent.
STROKES = str.maketrans("đĐðÐłŁøØħĦı", "dDdDlLoOhHi")


def without_accents(name: str) -> str:
    """In lower case too."""
    letters = unicodedata.normalize("NFKD", name.casefold().replace("đ", "d").replace("ð", "d"))
    return "".join(each for each in letters if not unicodedata.combining(each))


def could_mean(typed: str, name: str) -> bool:
    """Hùng could be Hung, Dặng could be Đặng and Hòa could be Hoà, but Hùng is not Hưng."""
    if without_accents(typed) != without_accents(name):
        return False
    ours, theirs = (
        Counter(unicodedata.normalize("NFKD", each.casefold())) - Counter(without_accents(each))
        for each in (typed, name)
    )
    return ours <= theirs or not theirs


def numbered(name: str, others: Iterable[str]) -> str:
    """A second Minh is "Minh (2)"."""
    taken = set(map(str.casefold, others))
    choices = (f"{name} ({number})" if number > 1 else name for number in count(1))
    return next(each for each in choices if each.casefold() not in taken)
