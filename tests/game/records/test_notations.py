"""Moves as books and people write them."""

import unicodedata

import pytest

from tests.reading_support import (
    IN_WORDS,
    ITALIAN,
    SCREEN_HORSES,
    SIMPLIFIED,
    TRADITIONAL,
    moves_of,
    only,
    problems_of,
)
from tests.support import CHESS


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


@pytest.mark.parametrize("text", ["Xe sau bình 6", "Hậu xe bình 6", "Xe sau 5 bình 6", "xe sau-6"])
def test_front_and_rear_in_words(text):
    assert moves_of(only(f'[FEN "3k5/9/9/9/4R4/9/4R4/9/9/5K3 w"] 1. {text}')) == ["e3d3"]


def test_the_dialect_is_decided_once_for_a_game():
    assert moves_of(only("C2-1 H8+7")) == ["h2h1", "h9g7"]
    assert problems_of("P2-5 M8.7 H2+3") == [(1, "2. H2+3", "malformed-move")]
    fits_both = '[FEN "3k5/9/9/7P1/9/9/9/7C1/9/4K4 w"] P2.1'
    assert problems_of(fits_both) == [(1, "", "ambiguous-notation")]
    assert moves_of(only(f'[Format "WXF"] {fits_both}')) == ["h6i6"]
    assert moves_of(only(f'[Format "Vietnamese"] {fits_both}')) == ["h2h3"]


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
