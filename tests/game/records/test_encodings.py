import re
import unicodedata

import pytest

from tests.reading_support import (
    IN_WORDS,
    SCREEN_HORSES,
    SIMPLIFIED,
    TRADITIONAL,
    moves_of,
    only,
    read,
)


def windows_1258(text):
    """It has letters such as ê and ư, and puts the tones after them."""
    split = unicodedata.normalize("NFD", text).replace("\u0323\u0302", "\u0302\u0323")
    return re.sub(
        ".[\u0302\u0306\u031b]", lambda m: unicodedata.normalize("NFC", m[0]), split
    ).encode("cp1258")


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("name", "moves", "encoding"),
    [
        *[
            ("Lại Lý Huynh", IN_WORDS, each)
            for each in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1258")
        ],
        ("Nguyễn Thành Bảo", "C2=5", "cp1258"),
        ("José Müller", "C2=5", "latin-1"),
        pytest.param(
            *("José Müller, Niccolò", "C2=5", "latin-1"),
            marks=pytest.mark.xfail(
                strict=True, reason="chardet takes these three accents for Czech"
            ),
        ),
        ("Řehoř Dvořák", "C2=5", "cp1250"),
        ("Łukasz Świątek", "C2=5", "cp1250"),
        ("Иван Петров", "C2=5", "cp1251"),
        ("吕钦", "C2=5", "gbk"),
        ("王天一", "C2=5", "gbk"),
        ("Álvarez", "C2=5", "latin-1"),
        ("许银川", SIMPLIFIED, "gbk"),
        ("许银川", "C2=5", "gbk"),
        ("許功蓋", TRADITIONAL, "big5"),  # each of these ends in the byte of a backslash
        ("胡榮華", "C2=5", "big5"),
    ],
)
def test_encodings_and_line_ends(name, moves, encoding, end):
    text = f'[Red "{name}"]\n\n{moves}\n'.replace("\n", end)
    record = only(windows_1258(text) if encoding == "cp1258" else text.encode(encoding))
    assert record.tags == {"Red": name}
    assert moves_of(record) == SCREEN_HORSES[: 1 if moves == "C2=5" else None]


def test_an_accent_far_into_a_file_decides_its_encoding():
    text = "1. e4 {" + "x\n" * 200_000 + '} *\n[White "Nguyễn"] 1. d4 *'
    assert read(text)[-1].record.tags == {"White": "Nguyễn"}
