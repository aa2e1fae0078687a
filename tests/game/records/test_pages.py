"""Games among sentences, as teaching pages and forums give them."""

import cProfile
import io
import pstats
import unicodedata

import pytest

from game.records.reading import read_games
from game.records.record import every_ply

FOUR = ["h2e2", "h9g7", "h0g2", "i9h9"]
SIX = [*FOUR, "g3g4", "c6c5"]
START, THIRD = "1. P2-5 M8.7\n2. M2.3 X9-8", "3. B3.1 B3.1"


def records(text):
    readings = list(read_games(io.BytesIO(text.encode())))
    assert [problem for each in readings for problem in each.problems] == []
    return [each.record for each in readings]


def main_lines(text):
    return [[ply.move for ply in record.plies] for record in records(text)]


MENTIONS = [
    "Nên chọn X1-2 hoặc B7.1",
    "X1-2 là nước thường gặp nhất.",
    "X1-2 hoặc B7.1",
    "Đỏ ra xe bằng Xe 1 bình 2 (hoặc Chốt 7 tấn 1).",
    "Nếu 3. X1-2 M2.3 thì cân bằng.",
    "Nếu 2... B7.1 3. X1-2 X9-8 thì cân bằng",
    "Sách cũ ghi 3. X1-2 M2.3 4. B7.1 B7.1, và thế cờ cân bằng.",
    "(1) 2... B7.1 3. X1-2 X9-8",
    "Đỏ có thể đi:\nX1-2",
    "Nếu đổi lại:\n3. X1-2 M2.3",
    "Biến 1:\n2... B7.1\n3. X1-2 X9-8\n",
    "- X1-2: ra xe\n- B7.1: mở đường cho Mã",
    "* Chú ý: tránh P5.4",
    "Khác với 1. B7.1, nước này tấn công ngay.",
    "Đỏ: chuẩn bị X1-2",
    "Xem hình 2, bài 15, lớp 5A, ngày 12/03/2020.",
    "红方如改走车一平二，马2进3，双方均势。",
    "White should try C8=7 or 3. R1=2 here.",
    "3. X1-2 hoặc 3. B7.1 đều được.",
    "Đỏ có các lựa chọn:\nX1-2, B7.1, B3.1",
    "Đỏ có các lựa chọn:\n- 3. X1-2\n- 3. B7.1",
    "Đỏ có hai cách:\n1) X1-2\n2) B7.1",
    "Đỏ có hai cách:\na) 3. X1-2 M2.3\nb) 3. B7.1 B7.1",
    "Các nước hay gặp: 3. X1-2, 3. B7.1.",
    "Sai lầm: 3. P5.4? M7.5 mất pháo.",
    "Gợi ý: 3. X1-2",
    "Besser: 3. X1-2 M2.3",
    "Ý đồ của Đỏ: 3. X1-2 rồi X2.6.",
    "Nếu Đỏ ra xe thì có thể\n3. X1-2 M2.3, cân bằng.",
    "Phương án 1\n3. X1-2 M2.3\nPhương án 2\n3. B7.1 B7.1",
    "Biến 1: 3. X1-2 M2.3\nBiến 2: 3. B7.1 B7.1",
    "Sau 3. X1-2 M2.3 4. B7.1 B7.1 0-1",
]


@pytest.mark.parametrize("remark", MENTIONS)
def test_a_move_that_is_only_mentioned_is_a_comment(remark):
    assert main_lines(f"{START}\n{remark}") == [FOUR]
    assert main_lines(unicodedata.normalize("NFD", f"{START}\r\n{remark} \r\n")) == [FOUR]
    assert main_lines(f"{START}\n{remark}\n{THIRD}") == [SIX]
    assert main_lines(f"{START}\n\n{remark}\n\n{THIRD}\n{remark}") == [SIX]
    assert remark.split()[-1].strip(".。") in records(f"{START}\n{remark}")[0].plies[
        -1
    ].comment.replace(",", "，")


@pytest.mark.parametrize(
    "remark",
    [
        "hoặc B7.1",
        "chuẩn bị 3. X1-2",
        "(nếu B7.1 thì X1-2)",
        "(1)",
        ". X1-2 là nước hay",
        "dọa P8.4",
    ],
)
def test_so_is_one_on_the_games_own_line(remark):
    assert main_lines(f"{START} {remark}") == [FOUR]
    assert main_lines(f"{START} {remark}\n{THIRD}") == [SIX]


@pytest.mark.parametrize(
    "above",
    ["P2-5 là khai cuộc phổ biến nhất", "Sau 1. P2-5, Đen thường đáp M8.7 hoặc P8-5.", "Thẻ\nB7.1"],
)
def test_so_is_one_above_the_game(above):
    assert main_lines(f"{above}\n\n{START}") == [FOUR]


@pytest.mark.parametrize(
    "text",
    [
        "1. P2-5 Đỏ vào pháo đầu\n1... M8.7 Đen giữ tốt\n2. M2.3\nRất tự nhiên.\n2. ... X9-8",
        "1. P2-5 ...\nĐỏ vào pháo đầu.\n1. ... M8.7\n2. M2.3\nĐen ra xe.\nX9-8",
        "Nước 1: P2-5 M8.7\nNước 2: M2.3 X9-8",
        "1. Đỏ: P2-5 Đen: M8.7\n2. Đỏ: M2.3 Đen: X9-8",
        "1. Đỏ đi P2-5, Đen đáp M8.7\n2. M2.3 X9-8",
        "P2-5 Đỏ vào pháo đầu\nM8.7 Đen giữ tốt\nM2.3 lên mã\nX9-8 ra xe",
        "Diễn biến: 1. P2-5 M8.7 (hình 1); 2. M2.3 X9-8 (hình 2)",
        "1. P2-5 M8.7\n2. M2.3 (lên mã) X9-8",
        "1. P2-5 M8.7 2. M2.3 (không tốt hơn) X9-8 (ra xe)",
        "1. P2-5 2s M8.7 1s\n2. M2.3 3s X9-8 5s",
        "1. P2-5 vào pháo M8.7\n2. M2.3 giữ tốt đầu X9-8",
        "1. P2-5 M8.7\n2. Đỏ đi M2.3, Đen đáp X9-8",
        "1. Đỏ: Pháo 2 bình 5 – Đen: Mã 8 tấn 7\n2. Đỏ: Mã 2 tấn 3 – Đen: Xe 9 bình 8",
        "1. P2-5 M8.7\nĐỏ không chần chừ, đi tiếp:\n2. M2.3 X9-8",
        "1. P2-5 M8.7\nVán cờ tiếp diễn với 2. M2.3 X9-8",
        "1. P2-5 M8.7\nĐỏ có thể ăn tốt, nhưng thực chiến là 2. M2.3 X9-8",
        "Ví dụ:\nP2-5 M8.7\nM2.3 X9-8",
        "If you like, see 1. P2-5 M8.7 2. M2.3 X9-8 and enjoy",
        "Ván cờ bắt đầu với 1. P2-5 M8.7, rồi 2. M2.3 X9-8.",
        "<div><nav>1. B7.1</nav><h1>Bài 3</h1><table><tr><td>1.</td><td>P2-5</td><td>M8.7</td></tr>"
        "<tr><td>2.</td><td>M2.3</td><td>X9-8</td></tr></table><p>Nên đi X1-2</p></div>",
    ],
)
def test_a_move_that_was_played_is_kept_whatever_is_said_around_it(text):
    assert main_lines(text) == [FOUR]


@pytest.mark.parametrize(
    ("words", "result"),
    [
        *[
            (each, "1/2-1/2")
            for each in ("HÒA", "Hoà cờ.", "Hai bên đồng ý hòa", "Kết quả: hòa", "Draw")
        ],
        *[
            (each, "0-1")
            for each in ("Xanh thắng", "ĐEN THẮNG!", "Đỏ xin thua", "(Hậu thắng)", "黑胜")
        ],
        *[
            (each, "1-0")
            for each in ("Đến đây Đen chịu thua.", "Hết cờ. Bên đỏ thắng", "Kết quả: 1-0")
        ],
        ("Đỏ thắng sau 35 nước.", "1-0"),
        ("Đến đây Đen mất xe nên xin thua.", "1-0"),
        ("Nếu Đen đi sai thì mất xe (Đỏ thắng)", "*"),
        ("Nếu 2... P8.4 3. B3.1. Đỏ thắng.", "*"),
        *[(each, "*") for each in ("Hoa", "Cô Hòa", "Huế", "Đỏ ép mãi, Đen không xin thua")],
        *[(each, "*") for each in ("Nếu đi tiếp thì Đỏ thắng", "Hòa là khó", "Đỏ thắng thế")],
    ],
)
@pytest.mark.parametrize("gap", ["\n", " "])
def test_a_result_in_words(words, result, gap):
    assert [each.result for each in records(f"{START}{gap}{words}")] == [result]
    assert [each.result for each in records(f"{START}\n{words}\nNguồn: sưu tầm")] == [result]


@pytest.mark.parametrize(
    "lines",
    [
        "Đỏ: Lê An\nĐen: Trần Bình",
        "Bên đỏ (đi tiên): Lê An\nBên xanh : Trần Bình.",
        "Tiên: Lê An - Hậu: Trần Bình",
        "ĐỎ: Lê An ĐEN: Trần Bình",
        "红方：Lê An\n黑方：Trần Bình",
    ],
)
def test_players_on_lines_of_their_own(lines):
    players = {"Red": "Lê An", "Black": "Trần Bình"}
    first, second = records(f"Ván 1\n{lines}\n{START}\nĐỏ thắng\n\nVán 2\n{lines}\n{START}")
    assert (first.tags, first.result) == (players | {"Event": "Ván 1"}, "1-0")
    assert second.tags == players | {"Event": "Ván 2"}
    assert [ply.comment for ply in every_ply(first.plies) if ply.comment] == ["Đỏ thắng"]
    assert records(f"{START}\n{lines}")[0].tags == players


@pytest.mark.parametrize("label", ["Ví dụ: ", "Ví dụ 2: ", "My best game:\n", "Một ván khác:\n"])
def test_a_label_brings_in_a_game(label):
    assert main_lines(f"{label}{START}") == [FOUR]
    assert main_lines(f"{START}\n\n{label}{START} {THIRD}".replace(".7\n", ".7 ")) == [FOUR, SIX]


@pytest.mark.parametrize(
    ("ending", "plies", "code", "moves"),
    [
        ("Đáp án: 3. X1-2", 4, "moves-not-taken", "X1-2"),
        ("3. X1-2 là nước hay nhất ở đây.", 4, "moves-not-taken", "X1-2"),
        ("3. X1-2 ra xe M2.3", 5, "moves-not-taken", "M2.3"),
        ("Đỏ muốn ra xe nên đi 3. X1-2 M2.3", 4, "moves-not-taken", "X1-2 M2.3"),
        ("Đỏ đi X1-2, Đen đáp M2.3", 4, "moves-not-taken", "X1-2"),
        ("Đỏ có thể ra xe:\n3. X1-2 M2.3\n4. B7.1 B7.1", 4, "moves-not-taken", "X1-2 M2.3"),
        ("Hình 1: 3. X1-2 M2.3", 6, "moves-taken", "X1-2 M2.3"),
        ("Đỏ chuẩn bị tấn công:\n3. X1-2 M2.3", 6, "moves-taken", "X1-2 M2.3"),
    ],
)
def test_a_guess_is_reported(ending, plies, code, moves):
    ((_, record, (problem,)),) = read_games(io.BytesIO(f"{START}\n{ending}".encode()))
    assert len(record.plies) == plies
    assert (problem.refusal.code, problem.refusal.details) == (code, {"moves": moves})


@pytest.mark.parametrize("remark", [": f7 bị tấn công.", ". f7 là điểm yếu", " nhắm vào f7"])
def test_a_square_in_a_sentence_is_no_move(remark):
    assert [len(each) for each in main_lines(f"1. e4 e5\n2. Mf3 Mc6\n3. Tc4{remark}")] == [5]


def test_a_result_from_a_title_but_not_from_the_end_of_a_remark():
    assert records(f"Lê An (tiên thắng) Trần Bình\n{START}")[0].result == "1-0"
    assert records(f"Lê An hậu thắng Trần Bình\n{START}")[0].result == "0-1"
    assert records('[Result "*"]\n1. e4 e5 {2. Qh5 Ke7 3. Qxe5. White wins}')[0].result == "*"


def test_what_a_side_does_is_not_its_name():
    assert records(f"{START}\nĐỏ: Ra xe nhanh\nĐen: Chuẩn bị M2.3")[0].tags == {}


def test_words_in_open_brackets_take_work_in_proportion():
    def calls(count):
        with cProfile.Profile() as profile:
            list(read_games(io.BytesIO(b"1. e4 " + b"(a " * count)))
        return pstats.Stats(profile).total_calls

    calls(10)  # the first reading fills caches
    assert calls(2000) < 12 * calls(200)
