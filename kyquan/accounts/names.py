"""Which names may be used, and when two count as one."""

import re
import unicodedata
from functools import lru_cache

from confusable_homoglyphs import categories, confusables

from game.names import without_accents
from game.rules import Refusal
from kyquan.web.payloads import one_line

MAX_LENGTH = 40
# Unicode counts these as letters, marks or symbols, but they draw nothing.
_BLANKS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200d\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\ufffc\U0001d159\U000e0100-\U000e01ef]"
)
# What the site itself shows in a seat, in either language.
_RESERVED = re.compile(
    r"(the)?computer(le?ve?l?\w*|[\dlo]+)?|may(tinh)?(cap(do)?|muc)[\dlo]+|maytinh|deletedaccount"
    r"|taikhoandaxoa|emptyseat|ghetrong"
)


def checked(name: str) -> str:
    name = one_line(name)
    if not 1 <= len(name) <= MAX_LENGTH:
        raise Refusal("name-length", most=MAX_LENGTH)
    visible = _BLANKS.sub("", name)
    has_substance = any(each.isalnum() or unicodedata.category(each) == "So" for each in visible)
    spellings = (re.sub(r"[\W_]", "", without_accents(each)) for each in (visible, look_of(name)))
    if not has_substance or any(map(_RESERVED.fullmatch, spellings)):
        raise Refusal("name-not-allowed")
    return name


def account_keys(name: str) -> dict[str, str]:
    """The columns by which an account is found. A change here needs a migration."""
    return {"login_key": login_key(name), "plain_key": plain_key(name), "look": look_of(name)}


def login_key(name: str) -> str:
    return unicodedata.normalize("NFKC", one_line(name)).casefold()


def plain_key(name: str) -> str:
    return without_accents(login_key(name))


def look_of(name: str) -> str:
    """The same for names that a reader could not tell apart."""
    letters = unicodedata.normalize("NFKD", _BLANKS.sub("", name))
    look = unicodedata.normalize("NFD", "".join(map(_twin, letters))).casefold()
    return " ".join(re.sub("(?<=[ij])\u0307+", "", look).split())  # they have a dot already


def mixes_alphabets(name: str) -> bool:
    alphabets = ({categories.alias(each) for each in word} for word in name.split())
    return any("LATIN" in each and each & {"CYRILLIC", "GREEK"} for each in alphabets)


@lru_cache(maxsize=4096)
def _twin(letter: str) -> str:
    """The plainest of the characters that look like this one."""
    if letter.isascii() and letter not in "I10|":
        return letter
    (found,) = confusables.is_confusable(letter) or [{"homoglyphs": []}]
    twins = [letter, *(each["c"] for each in found["homoglyphs"])]
    return str(
        min(twins, key=lambda each: (each in "I10|", not each[0].isascii(), len(each), each))
    )
