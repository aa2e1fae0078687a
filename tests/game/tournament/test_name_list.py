import unicodedata

import pytest

from game.tournament.name_list import names_in
from tests.support import refused

NAMES = ["Nguyễn Văn An", "Trần Bình", "Lê Thị Chi"]


@pytest.mark.parametrize(
    "text",
    [
        "Nguyễn Văn An\nTrần Bình\nLê Thị Chi",
        "\ufeff  Nguyễn  Văn\xa0An \r\n\r\nTrần Bình\r\nLê Thị Chi\r\n",
        unicodedata.normalize("NFD", "Họ tên\nNguyễn Văn An\nTrần Bình\nLê Thị Chi"),
        "Nguyễn Văn An, Trần Bình, Lê Thị Chi",
        "Nguyễn Văn An; Trần Bình; Lê Thị Chi;",
        "Nguyễn Văn An\tTrần Bình\tLê Thị Chi",
        "Nguyễn Văn An,\nTrần Bình,\nLê Thị Chi",
        "1. Nguyễn Văn An\n2) Trần Bình\n- Lê Thị Chi",
        "1\tNguyễn Văn An\t5A\n2\tTrần Bình\t5A\n3\tLê Thị Chi\t5B",
        "Nguyễn Văn An\tNam\nTrần Bình\tNam\nLê Thị Chi\tNữ",
        "1\tNguyễn Văn\tAn\t1/2/2015\n2\tTrần\tBình\t3/4/2015\n3\tLê Thị\tChi\t5/6/2015",
        "LỚP 5A\t\t\nSTT\tHọ và tên đệm\tTên\n1\tNguyễn Văn\tAn\n2\tTrần\tBình\n3\tLê Thị\tChi",
        "STT\tHọ và tên\t\tLớp\n1\tNguyễn Văn\tAn\t5A\n2\tTrần\tBình\t5A\n3\tLê Thị\tChi\t5A",
        'Club,Name,Elo\nHuế,"Nguyễn Văn An",1500\nHuế,Trần Bình,\nVinh,Lê Thị Chi,1400',
        '"Nguyễn\nVăn An"\t1500\nTrần Bình\t1600\nLê Thị Chi\t1400',
    ],
)
def test_a_list_reads_the_same_however_it_was_made(text):
    assert names_in(text) == NAMES


@pytest.mark.parametrize(
    "names",
    [
        [],
        ["An"],
        ["Lan", "Minh", "Ten", "An"],
        ["Hồ", "An", "An"],
        ["Carlsen, Magnus", "Lê, Quang Liêm"],
        ["Minh 5A", "Minh 5B", "Player 3", "007"],
        ['An "Tí', "Bình", "=1+1"],
    ],
)
def test_a_name_stays_as_typed(names):
    assert names_in("\n".join(names)) == names


def test_a_list_has_a_limit():
    with refused("list-too-long"):
        names_in("An\n" * 1001)
