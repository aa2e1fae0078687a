import unicodedata

import pytest

from game.name_lists.cells import rows_in
from game.name_lists.table import Person, people_in, understood
from tests.support import cases_folder, public_cases, refused

NAMES = ["Nguyễn Văn An", "Trần Bình", "Lê Thị Chi"]


def names_in(text):
    return [person.name for person in people_in(understood(rows_in(text)))]


def lines(shape, above="", below=""):
    """A line for each name: its number, all of it, its three parts, and all but the last."""
    parts = [(name.split()[0], " ".join(name.split()[1:-1]), name.split()[-1]) for name in NAMES]
    rows = (
        shape.format(
            n=n, name=name, family=family, middle=middle, given=given, rest=f"{family} {middle}"
        )
        for n, (name, (family, middle, given)) in enumerate(zip(NAMES, parts, strict=True), 1)
    )
    return "\n".join([above, *rows, below])


TITLES = (
    "PHÒNG GD&ĐT HUYỆN A\t\tCỘNG HÒA XÃ HỘI CHỦ NGHĨA VIỆT NAM\nDANH SÁCH LỚP 3B\nGVCN: Cô Hoa\n"
)
SIGNATURES = "Tổng cộng: 3 em\n\t\tHuế, ngày 5 tháng 9 năm 2026\n\tGIÁO VIÊN\n\tPhạm Thị Hoa"


def test_public_lists():
    for case in public_cases("name-lists/expected.jsonl"):
        text = (cases_folder() / "name-lists" / case["file"]).read_text("utf-8")
        assert names_in(text) == case["expect"], case["file"]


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
        lines("{n}\t{family}\t{middle}\t{given}", "STT\tHọ\tTên lót\tTên"),
        lines("{n}\t{family}\t{middle}\t{given}\t5A"),
        lines("{given}\t{rest}\tNam", "Tên\tHọ đệm\tGiới tính"),
        lines("{given},{rest}", "First name,Last name"),
        lines("{n};{name};{given};5A", "sep=;\nTT;Họ tên HS;Tên;Lớp"),
        lines("{n}\tHS00{n}\t{name}\tVũ Văn Ba", "STT\tMã học sinh\tHỌ VÀ TÊN (*)\tHọ tên cha"),
        lines("{n}\tVũ Văn Ba\t{name}", "STT\tHọ tên phụ huynh\tHọ tên học sinh"),
        lines("{n}\tTH Kim Đồng\t{name}", "Số\tCơ sở\tNgười dự thi"),
        lines("TH Kim Đồng\t{name}\t2015"),
        lines("{n}\t{name}\t1/2/2015", TITLES + "STT\tHọ và tên\tNgày sinh", SIGNATURES),
        lines("{n}\t{name}\t1/2/2015", TITLES, SIGNATURES),
        lines(
            "{n}\t{rest}\t{given}\tx", "STT\tHọ và tên\t\tNữ\n\tHọ đệm\tTên\t\n(1)\t(2)\t(3)\t(4)"
        ),
        lines("{n}\t{name}", "STT\tHọ và tên", "4\t\n5\t"),
        "STT\tHọ tên\t\tSTT\tHọ tên\n1\tNguyễn Văn An\t\t3\tLê Thị Chi\n2\tTrần Bình",
        lines("#REF!\t{name}\t2015", "STT\tHọ và tên\tNăm sinh"),
        lines("{n}.0,{name},1500.0", "No,Name,Elo"),
        "Tổ 1\n1. Nguyễn Văn An\n2. Trần Bình\nTổ 2\n1. Lê Thị Chi",
        "1. Nguyễn Văn An, 2. Trần Bình, 3. Lê Thị Chi",
        lines(
            "{n}/ {name} (5A)", "Cô gửi danh sách thi cờ, các bố mẹ xem nhé:", "Cảm ơn ạ\nCô Hoa"
        ),
        lines("{n}. {name} - 5A - 2015", "Đội cờ vua"),
        lines("{n}.{name}, lớp 5A"),
        lines("{n}- {name} 0{n}/02/2015"),
        lines("{n}\ufe0f\u20e3 {name}: 0912 345 67{n}"),
        lines("{n}. {name} 5A{n}"),
        lines("{n}\t{name}\tVũ Văn Ba\tVũ Thị Tư", "STT\tHọ và tên\tHọ tên ba\tHọ tên người đón"),
        lines("{n}\t{name}\tBống\tGiỏi", "STT\tHọ và tên\tTên gọi\tHọc sinh"),
        lines("{n}\t{rest}\t{given}", "STT\tHọ và tên\tTên gọi"),
        "Nguyễn Văn An\tKinh\nTrần Bình\tTày\nLê Thị Chi\tNùng",
        lines("{name} - 2015 - TH Kim Đồng - 5A"),
        "Nam: Nguyễn Văn An, Trần Bình\nNữ: Lê Thị Chi",
        "Tổ 1: Nguyễn Văn An\nTổ 2: Trần Bình, Lê Thị Chi",
        "Lớp 4A có các em: Nguyễn Văn An, Trần Bình và Lê Thị Chi.",
        "Danh sách lớp 4A:\nNguyễn Văn An, Trần Bình,\nLê Thị Chi",
        "1. Nguyễn Văn An 2. Trần Bình 3. Lê Thị Chi",
        "1 Nguyễn Văn An Nam 12/03/2015\n2 Trần Bình Nam 01/11/2015\n3 Lê Thị Chi Nữ 25/07/2015",
        lines("{n}. {name} đã đóng tiền"),
        lines("{n}. Bé {name}, 8 tuổi"),
        lines("[12/09/2025 20:1{n}] Mẹ Bống: {name}"),
        lines("✅ {name}", "📣 THÔNG BÁO 📣\nĐội cờ vua", "Hẹn gặp lại\nCô Lan"),
        lines("{n}\n{name}\n1/2/2015", "DANH SÁCH LỚP\nSTT\nHọ và tên\nNgày sinh", "Người lập"),
        lines("{name}\n5A", "Họ tên\nLớp"),
        lines("{n} HS00{n} {name} 4A 12/03/2015", "STT Mã HS Họ và tên Lớp Ngày sinh"),
        lines("| {n} | **{name}** | 4A |", "| STT | Họ tên | Lớp |\n|---|:--|---|"),
        lines("• {name}", "Danh sách lớp 5A", "Sĩ số: 3"),
        lines("{name}", "DANH SÁCH HỌC SINH\nNăm học 2026-2027\nHọ và tên"),
    ],
)
def test_a_list_reads_the_same_however_it_was_made(text):
    assert names_in(text) == NAMES
    assert names_in(text.replace(" ", "\xa0")) == NAMES


@pytest.mark.parametrize(
    "names",
    [
        [],
        ["An"],
        ["Lan", "Minh", "Ten", "An"],
        ["Hồ", "An", "An"],
        ["Lê Nam", "Võ Hoàng Nam", "Lý Tú", "John Smith", "y moan"],
        ["Trường An", "Hồ Văn Tên", "Em", "Mã Siêu", "Nha"],
        ["Minh (2)", "Anne-Marie O'Neil", "许银川"],
        ["Carlsen, Magnus", "Lê, Quang Liêm"],
        ["Minh 5A", "Minh 5B", "Player 3", "007"],
        ['An "Tí', "Bình", "=1+1"],
    ],
)
def test_a_name_stays_as_typed(names):
    assert names_in("\n".join(names)) == names


@pytest.mark.parametrize("given", ["Châu", "Châu (LT)", "Ê-ban"])
def test_given_names_with_no_heading(given):
    text = f"1\tLê Minh\t{given}\n2\tTrần Thị Bảo\tNgọc\n3\tVõ Hoàng Bảo\tAn"
    assert names_in(text) == [f"Lê Minh {given}", "Trần Thị Bảo Ngọc", "Võ Hoàng Bảo An"]


def test_details_are_read_and_every_row_is_shown():
    table = understood(
        rows_in("Lớp 5A\nName\tBorn\tSex\tSchool\tElo\nAn\t1/2/2015\tNữ\tHoa Sen\t1.450")
    )
    assert [row.is_on for row in table.rows] == [False, False, True]
    assert people_in(table) == [Person("An", "1/2/2015", "female", "Hoa Sen", 1450)]
    bare = understood(rows_in(lines("{name}\t2015\tNam\tTHCS Lê Lợi\t1{n}00")))
    assert bare.columns == ["name", "birth_date", "sex", "club", "rating"]


@pytest.mark.parametrize("between", ["\n", ", ", "\t"])
def test_a_list_has_a_limit(between):
    assert len(names_in(between.join(["An"] * 1000))) == 1000
    with refused("list-too-long"):
        names_in(between.join(["An"] * 1001))
