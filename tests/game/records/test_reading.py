import io
import random
import re
import unicodedata
from itertools import groupby

import pytest

from game.records.reading import read_games
from game.records.record import Ply
from tests.support import CHESS, XIANGQI, cases_folder, public_cases

ITALIAN = ["e2e4", "e7e5", "g1f3", "b8c6", "f1c4", "f8c5", "e1g1"]
SCREEN_HORSES = ["h2e2", "h9g7", "h0g2", "i9h9", "e0e1", "c9e7", "e1e0"]
IN_WORDS = (
    "1. Pháo 2 bình 5, Mã 8 tấn 7\n2. Mã 2 tiến 3, Xe 9 bình 8\n"
    "3. Tướng 5 tấn 1 Tượng 3 tấn 5\n4. Tướng 5 thoái 1"
)
SIMPLIFIED = "1. 炮二平五 马８进７ 2. 马二进三 车９平８ 3. 帅五进一 象３进５ 4. 帅五退一"
TRADITIONAL = SIMPLIFIED.translate(str.maketrans("炮马车进帅", "砲馬車進帥"))


def read(data):
    return list(read_games(io.BytesIO(data if isinstance(data, bytes) else data.encode())))


def only(data):
    (reading,) = read(data)
    assert reading.problems == []
    return reading.record


def moves_of(record):
    return [ply.move for ply in record.plies]


def problems_of(data):
    return [
        (each.number, problem.move, problem.refusal.code)
        for each in read(data)
        for problem in each.problems
    ]


def windows_1258(text):
    """It has letters such as ê and ư, and puts the tones after them."""
    split = unicodedata.normalize("NFD", text).replace("\u0323\u0302", "\u0302\u0323")
    return re.sub(
        ".[\u0302\u0306\u031b]", lambda m: unicodedata.normalize("NFC", m[0]), split
    ).encode("cp1258")


def test_public_records():
    for file, cases in groupby(public_cases("games/expected.jsonl"), lambda case: case["file"]):
        for case, (_, record, problems) in zip(
            cases, read((cases_folder() / file).read_bytes()), strict=True
        ):
            assert (record.game, moves_of(record), record.result) == (
                case["game"],
                case["moves"],
                case["result"],
            ), file
            assert record.start_fen.split()[:4] == case["start_fen"].split()[:4], file
            # WildHouse goes on after a mate in one of its variations.
            assert bool(problems) == ("errors" in case or "WildHouse" in file), file


@pytest.mark.parametrize(
    "text",
    [
        "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O",
        "1.e4 1...e5 2.Nf3!? Nc6 $1 3.Bc4 Bc5 4.0\u20130 ½–½",
        "e4 e5 nf3 nc6 Bc4 Bc5 o-o",
        "e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 e1g1",
        "1 e2-e4 e7-e5 2 Ng1-f3 Nb8-c6 3 Bf1-c4 Bf8-c5 4 0-0",
        "1. e4 e5 2. ♘f3 ♞c6 3. ♗c4 ♝c5 4. O-O",
        "1. e4 e5 2. Mf3 Mc6 3. Tc4 Tc5 4. 0-0 Trắng thắng",
        "1. e4 e5 2. Sf3 Sc6 3. Lc4 Lc5 4. 0-0",
        "1. e4 e5 2. Cf3 Cc6 3. Fc4 Ff8-c5 4. O-O",
        "1. e4 e5 2. Cf3 Cc6 3. Ac4 Ac5 4. O-O",
        "1. e4 e5 2. Pf3 Pc6 3. Lc4 Lc5 4. O-O",
        "1. е4 е5 2. Кf3 Kс6 3. Сc4 Cс5 4. О-О",
        "1. e4 N e5 2. Nf3 Nc6 White develops with 3. Bc4 Bc5 4. O-O",
        "The game began 1. e4 e5 2. Nf3, and Black replied Nc6.\nThen came 3. Bc4 Bc5\n4. O-O",
        "1)\u00a0e4\u00a0e5 2) Nf3 Nc6 3) Bc4 Bc5 4) O-O",
        "% an escape\n1. e4 e5 ; not d4\n2. Nf3 Nc6 3. Bc4 Bc5 4. O-O *\n\nwww.example.org",
        "Club night, board a1 (2024)\nAn 1-0 Bình\n\n1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O",
        "e4; e5; Nf3; Nc6; Bc4; Bc5; O-O",
        '[Event "x"]\n1. e4 e5 ; 2. d4 d6 is quieter\n2. Nf3 Nc6 3. Bc4 Bc5 4. O-O',
        '[Variant "from position"]\n1. e4 e5 ; 2. f4 exf4\n2. Nf3 Nc6 3. Bc4 Bc5 4. O-O ; 4... d6',
        "1. e4 e5 2. ♘ f3 ♞\ufe0fc6 3. Bc4 Bc5 4. O - O",
        "**1. e4 e5** (diagram 2) 2. Nf3 Nc6 [2... d6 3. d4] **3. Bc4** Bc5 4. O-O",
        "1. e4 e5 2. Nf3 Nc6\nWhite could also play d4 and Black d6 here.\n3. Bc4 Bc5 4. O-O",
        "<!-- saved --><body>1. e4 e5 2. <span>N</span>f3 <b>Nc6</b> 3. Bc4 Bc5 4. O-O",
        "Game 3: 1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O",
        "<html><script>e4</script><p>1. e4&nbsp;e5 2. Nf3 Nc6<br>3. Bc4 Bc5 4. <b>O-O</b>",
    ],
)
def test_chess_as_it_is_written(text):
    record = only(text)
    assert (record.game, moves_of(record)) == ("chess", ITALIAN)


@pytest.mark.parametrize(
    "text",
    [
        "1. P2-5 M8.7 2. M2.3 X9-8 3. Tg5.1 T3.5 4. Tg5/1",
        "1.p2\u20135 m8.7; 2.m2.3 x9-8; 3.tg5.1 v3.5; 4.tg5/1",
        "1. P2-5; M8.7\nXem hình 1.\n[b]2.M2.3[/b] X9-8 (hình 1) 3. Tg5.1* T3.5 4. Tg5/1",
        "1. P2-5\n2. M8.7\n3. M2.3\n4. X9-8\n5. Tg5.1\n6. T3.5\n7. Tg5/1",
        "1. Pháo 2-5 M8 tấn 7 2. M 2.3 Xa 9 bình 8 3. Tg5 . 1 T3.5 4. Tướng 5 thối 1",
        "着法：炮二平五 马8进7 红方跳马2.马二进三\n黑：车9平8\n③帅五进一 象3进5 ④帅五退一",
        IN_WORDS,
        "1. P2-5 M8.7 2. M2.3 X9-8 3. Tg.1 Bồ 3 tấn 5 4. Tướng thoái 1",
        "1. C2=5 H8+7 2. H2+3 R9=8 3. K+1 E3+5 4. K-1",
        "1. 炮二平五 马８进７ 2. 马二进三 车９平８ 3. 帅进一 象３进５ 4. 帅退一",
        unicodedata.normalize("NFD", IN_WORDS.upper()),
        "phao2binh5 ma 8 tan 7 ma 2 tan 3 xe 9 binh 8 tuong 5 tan 1 tuong 3 tan 5 tuong 5 lui 1",
        "1. C2=5 H8+7 2. H2+3 R9=8 3. K5+1 E3+5 4. K5-1",
        "1. C2.5 n8+7 2. N2+3 r9.8 3. K5+1 b3+5 4. K5-1",
        "１．Ｃ２＝５ Ｈ８＋７ ２．Ｈ２＋３ Ｒ９＝８ ３．Ｋ５＋１ Ｅ３＋５ ４．Ｋ５－１",
        SIMPLIFIED,
        TRADITIONAL,
        "1.炮二平五马8进72.马二进三车9平83.帅五进一象3进54.帅五退一",
        "H2-E2 H9-G7 H0-G2 I9-H9 E0-E1 C9-E7 E1-E0",
        "h3e3 h10g8 h1g3 i10h10 e1e2 c10e8 e2e1",
        "1. Che2 Hg7 2. Hg2 Rh9 3. Ke1 Ece7 4. Ke0",
        "1. Che3 Hg8 2. Hg3 Rh10 3. Ke2 Ece8 4. Ke1",
        "FORMAT WXF\nRED An ;;\nSTART{\n 1. C2.5 h8+7 2. H2+3 r9.8 3. K5+1 e3+5 4. K5-1 }END",
        "[DhtmlXQ_movelist] [DhtmlXQ_movelist]7747706279678070494820424849[/DhtmlXQ_movelist]",
    ],
)
def test_xiangqi_as_it_is_written(text):
    record = only(text)
    assert (record.game, moves_of(record)) == ("xiangqi", SCREEN_HORSES)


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


def test_a_tree_keeps_its_tags_comments_glyphs_and_variations():
    record = only(
        '[Event "A \\"big\\" day"] [Result "1-0"]\n{Start} 1. e4! {Two\nlines [%clk 0:01:00]}'
        " ({Or} 1. d4 d5 (1... Nf6) (1... f5?!)) 1... -- 2. Qh5 +-"
    )
    assert (record.tags, record.comment, record.result) == (
        {"Event": 'A "big" day'},
        "Start",
        "1-0",
    )
    replies = [[Ply("g8f6")], [Ply("f7f5", glyphs=[6])]]
    queens_pawn = [Ply("d2d4", comment_before="Or"), Ply("d7d5", variations=replies)]
    assert record.plies == [
        Ply("e2e4", "Two\nlines [%clk 0:01:00]", "", [1], [queens_pawn]),
        Ply("0000"),
        Ply("d1h5", glyphs=[18]),
    ]


def test_bare_games_of_both_kinds_in_one_file():
    readings = read("First\n1. e4 e5 1-0\nSecond\n1. P2-5 M8.7\n\n1. d4 d5")
    found = [
        (each.record.game, each.record.tags.get("Event"), len(each.record.plies))
        for each in readings
    ]
    assert found == [("chess", "First", 2), ("xiangqi", "Second", 2), ("chess", None, 2)]


def test_titles_and_results_in_a_forum_post():
    post = "Ván 1: A thắng B\n1. P2-5 M8.7\nĐỏ thắng\nVán 2: C hòa D\n1. B7.1 P2-3\n和棋"
    found = [(each.record.tags["Event"], each.record.result) for each in read(post)]
    assert found == [("Ván 1: A thắng B", "1-0"), ("Ván 2: C hòa D", "1/2-1/2")]


@pytest.mark.parametrize("text", ["Xe sau bình 6", "Hậu xe bình 6", "Xe sau 5 bình 6", "xe sau-6"])
def test_front_and_rear_in_words(text):
    assert moves_of(only(f'[FEN "3k5/9/9/9/4R4/9/4R4/9/9/5K3 w"] 1. {text}')) == ["e3d3"]


def test_dhtmlxq_games_keep_to_their_own_blocks():
    first = "[DhtmlXQ][DhtmlXQ_binit][DhtmlXQ_movelist]7747[DhtmlXQ_move_0_9_1]7967[/DhtmlXQ]"
    second = "[DhtmlXQ][DhtmlXQ_red]An[DhtmlXQ_fen]3k5/9/9/9/9/9/9/9/9/R3K4 w[DhtmlXQ_movelist]0908"
    found = [
        (each.record.tags, moves_of(each.record), len(each.problems))
        for each in read(first + second)
    ]
    assert found == [({}, ["h2e2"], 1), ({"Red": "An"}, ["a0a1"], 0)]
    in_script = "var moves = '[0_1_0]7747[/0_1_0]'; [DhtmlXQ][DhtmlXQ_movelist][/DhtmlXQ]"
    assert moves_of(only(in_script)) == ["h2e2"]


def test_the_dialect_is_decided_once_for_a_game():
    assert moves_of(only("C2-1 H8+7")) == ["h2h1", "h9g7"]
    assert problems_of("P2-5 M8.7 H2+3") == [(1, "2. H2+3", "malformed-move")]
    fits_both = '[FEN "3k5/9/9/7P1/9/9/9/7C1/9/4K4 w"] P2.1'
    assert problems_of(fits_both) == [(1, "", "ambiguous-notation")]
    assert moves_of(only(f'[Format "WXF"] {fits_both}')) == ["h6i6"]
    assert moves_of(only(f'[Format "Vietnamese"] {fits_both}')) == ["h2h3"]


@pytest.mark.parametrize(
    ("text", "move", "code"),
    [
        ("1. e4 e5 2. Nf9 Nc6", "2. Nf9", "malformed-move"),
        ("1. Nz3", "1. Nz3", "malformed-move"),
        ("Nz3 e5", "1. Nz3", "malformed-move"),
        ("1. e4 e5 2. Nf3 Nc6 4. d4 d6", "3. d4", "move-number"),
        ("2. B7.1 B7.1", "1. B7.1", "move-number"),
        ("1. e4 e5 2. N f3", "2. N f3", "malformed-move"),
        ("1. e4 e5 2. T c4 Mc6", "2. T c4", "malformed-move"),
        ("1. e4 e5 2. d4 ed", "2... ed", "malformed-move"),
        ("1. Pháo hai bình năm", "1. Pháo hai bình năm", "malformed-move"),
        ("1. P2-5 Pháo trước sang 4", "1... Pháo trước sang 4", "malformed-move"),
        ("1. e4 e5 2. Qx", "2. Qx", "malformed-move"),
        ("1. e4 e5 2. Bb4", "2. Bb4", "no-such-move"),
        ("1. Nf3 e5 2. d3 d5 3. Nd2", "3. Nd2", "ambiguous-move"),
        ("1. e4 e5 (1... Ke7) 2. Nf3", "1... Ke7", "no-such-move"),
        ("1. e4 f5 2. Qh5+ --", "2... --", "null-move-in-check"),
        ("1. P2-5 M8.0", "1... M8.0", "malformed-move"),
        ("1. 炮二平五 马８进十", "1... 马8进十", "malformed-move"),
        ("1. Pháo 2 bình 5 Mã 8 tấn 0", "1... Mã 8 tấn 0", "malformed-move"),
        ("1. h2e2 b9d8", "1... b9d8", "horse-blocked"),
        ("1. e4 {never closed", "", "unclosed-comment"),
        ("1. e4 (1. d4", "", "unclosed-variation"),
        ("(1. d4) 1. e4", "", "variation-before-move"),
        ('[FEN "8/8/8/8/8/8/8/8 w"] *', "", "one-king-each"),
        ('[Variant "Atomic"] 1. e4', "", "unknown-variant"),
        ("1. e4 " + "(1. d4 " * 200, "", "unclosed-variation"),
        ("Nf3 Nf6 Ng1 Ng8 " * 3000, "", "moves-left-out"),
    ],
    ids=lambda value: value[:30],
)
def test_a_problem_is_reported_and_the_other_games_are_read(text, move, code):
    file = f'[Event "A"]\n1. d4 *\n\n[Event "B"]\n{text}\n\n[Event "C"]\n1. c4 *\n'
    assert problems_of(file) == [(2, move, code)]
    first, _, last = read(file)
    assert (moves_of(first.record), moves_of(last.record)) == (["d2d4"], ["c2c4"])


@pytest.mark.parametrize(
    ("data", "code"),
    [
        ("", "no-game-found"),
        ("Dear diary", "no-game-found"),
        ("x" * 2_000_000, "line-too-long"),
        (b"XQ\x0a\0", "damaged-file"),
    ],
    ids=["empty", "prose", "endless", "short"],
)
def test_a_file_with_no_game(data, code):
    assert problems_of(data) == [(1, "", code)]


def test_an_accent_far_into_a_file_decides_its_encoding():
    text = "1. e4 {" + "x\n" * 200_000 + '} *\n[White "Nguyễn"] 1. d4 *'
    assert read(text)[-1].record.tags == {"White": "Nguyễn"}


def test_letters_that_fit_two_alphabets_are_asked_about():
    fen = '[FEN "6k1/8/8/8/8/8/4B3/R5K1 w"]'
    assert problems_of(f"{fen} 1. Td1") == [(1, "", "ambiguous-notation")]
    assert moves_of(only(f'[Format "German"] {fen} 1. Td1')) == ["a1d1"]
    assert moves_of(only(f"{fen} 1. Td1 Vh7")) == ["e2d1", "g8h7"]
    assert moves_of(only(f"{fen} 1. Rf1")) == [
        "a1f1"
    ]  # English, though a French king could go there
    assert problems_of("1. Pf3 Pf6") == [(1, "", "ambiguous-notation")]
    assert moves_of(only('[FEN "7k/P7/8/8/8/8/8/K7 w"] 1. a8=D+ Kh7')) == ["a7a8q", "h8h7"]


@pytest.mark.parametrize(
    ("text", "move"), [("B6xc7", "d6c7"), ("B6c7", "d6c7"), ("b6xc7", "b6c7"), ("B6-C7", "b6c7")]
)
def test_a_capital_b_is_a_bishop(text, move):
    fen = "3B4/2n5/1P1B4/8/8/7k/8/K7 w"
    assert moves_of(only(f'[FEN "{fen}"] 1. {text}')) == [move]
    assert CHESS.read_move(CHESS.set_up(fen), text.replace("-", ""), "san") == move


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("1. e4 e5 2. Кf3 Кc6 3. С b5", "f1b5"),
        ("1. e4 d5 2. ed Ф:d5", "d8d5"),
        ("1. e4 e5 2. Фh5 Кc6 3. Сc4 Кf6 4. Ф:f7x 1-0", "h5f7"),
        ('[FEN "6k1/5ppp/8/8/8/8/8/3R2K1 w"] 1. Лd8x', "d1d8"),
        ('[FEN "7k/P7/8/8/8/8/8/K7 w"] 1. a8=K Крh7 2. Kb6', "a8b6"),
    ],
)
def test_russian_books(text, last):
    assert moves_of(only(text))[-1] == last


def test_signs_of_two_parts():
    assert [ply.glyphs for ply in only("1. e4 +/= e5 =/+ 2. Nf3+/- Nc6-/+").plies] == [
        [14],
        [15],
        [16],
        [17],
    ]


@pytest.mark.parametrize(("text", "move"), [("前兵七进一", "c6c7"), ("后兵三平二", "g5h5")])
def test_a_chinese_move_with_both_place_and_file(text, move):
    assert moves_of(only(f'[FEN "4k4/9/9/2P3P2/2P3P2/9/9/9/9/3K5 w"] 1. {text}')) == [move]


@pytest.mark.parametrize("ending", ["{Notes.} *", " *", "\n  * "])
def test_a_game_with_no_moves_keeps_its_tags_to_itself(ending):
    readings = read(f'[White "A"] [Annotator "C"]\n{ending}\n\n[White "B"]\n1. e4 *')
    assert [each.record.tags for each in readings] == [
        {"White": "A", "Annotator": "C"},
        {"White": "B"},
    ]


def test_a_study_that_is_too_large_keeps_its_main_line_first():
    long = "Nf3 Nf6 Ng1 Ng8 " * 1600
    ((_, record, (problem,)),) = read(f"1. e4 (1. {long}) (1. {long}) e5 2. Nf3 1-0")
    assert (moves_of(record), record.result) == (ITALIAN[:3], "1-0")
    assert [len(each) for each in record.plies[0].variations] == [6400, 3597]
    assert problem.refusal.details == {"kept": 10_000, "left_out": 2803}


def test_stale_rights_in_a_fen_are_dropped():
    assert (
        only('[FEN "k7/8/8/8/8/8/8/4K2R w KQkq e6 0 1"] O-O').start_fen
        == "k7/8/8/8/8/8/8/4K2R w K - 0 1"
    )


def test_dhtmlxq_with_a_position_variations_and_comments():
    binit = "09" + "99" * 3 + "49" + "99" * 15 + "30" + "99" * 11
    fields = {
        "binit": binit,
        "movelist": "30310908",
        "move_0_2_1": "09013132",
        "move_1_2_2": "4948",
    }
    fields |= {"comment0": "A||B", "comment1_2": "&lt;check&gt;", "result": "红胜"}
    record = only(
        "".join(f"[DhtmlXQ_{name}]{text}[/DhtmlXQ_{name}]\n" for name, text in fields.items())
    )
    assert (record.start_fen, record.comment, record.result) == (
        "3k5/9/9/9/9/9/9/9/9/R3K4 b - - 0 1",
        "A\nB",
        "1-0",
    )
    variations = [[Ply("a0a8", "<check>"), Ply("d8d7")], [Ply("e0e1")]]
    assert record.plies == [Ply("d9d8"), Ply("a0a1", variations=variations)]


def small_xqf():
    header = bytearray(b"XQ\x0a".ljust(1024, b"\0"))
    header[16:48] = bytes([0, *[255] * 3, 40, *[255] * 15, 39, *[255] * 11])
    header[51], header[304:309] = 2, b"\x04" + "许银".encode("gbk")

    def node(origin, target, flags, comment=""):
        text = comment.encode("gbk")
        return bytes([origin + 24, target + 32, flags, 0]) + len(text).to_bytes(4, "little") + text

    tree = (
        node(0, 0, 0xF0)
        + node(0, 1, 0xFF, "好")
        + node(39, 38, 0)
        + node(0, 2, 0x0F)
        + node(0, 3, 0)
    )
    return bytes(header) + tree


def test_xqf():
    record = only(small_xqf())
    assert (record.tags, record.result) == ({"Red": "许银"}, "0-1")
    assert record.plies == [
        Ply("a0a1", "好", variations=[[Ply("a0a2")], [Ply("a0a3")]]),
        Ply("d9d8"),
    ]
    assert problems_of(small_xqf()[:-3]) == [(1, "", "damaged-file")]


@pytest.mark.parametrize(
    "sound",
    [
        f'[FEN "{CHESS.start_fen}"]\ne4 {{a}} e5 (c5 $1) Nf3 -- Bc4 Nf6 O-O 1-0'.encode(),
        f'[FEN "{XIANGQI.start_fen}"]\n{IN_WORDS}'.encode(),
        SIMPLIFIED.encode("gbk"),
        b"1. Che3 Hg8 2. Hg3 Rh10 * h2e2 h9g7 * C2=5 H8+7",
        b"FORMAT WXF\nRED An\nSTART{\n 1. C2.5 h8+7 }END",
        b"[DhtmlXQ_movelist]77477062[DhtmlXQ_move_0_2_1]1022[DhtmlXQ_binit]",
        small_xqf(),
        small_xqf().replace(b"XQ\x0a", b"XQ\x12"),
    ],
    ids=["chess", "words", "gbk", "several", "playok", "dhtmlxq", "xqf", "scrambled"],
)
def test_damage_never_raises(sound):
    chance = random.Random(1)
    places = [at for at in range(len(sound)) if not 60 < at < 1024 or len(sound) < 1024]
    for _ in range(400):
        data = bytearray(sound)
        for at in chance.sample(places, chance.randint(1, 3)):
            data[at] = chance.choice(
                [chance.randrange(256), chance.choice(sound), chance.choice(b"(){}$0")]
            )
        readings = read(bytes(data[: chance.choice([None, chance.choice(places)])]))
        assert all(each.record or each.problems for each in readings)
        assert readings
