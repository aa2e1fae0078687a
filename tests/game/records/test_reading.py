import random
from itertools import groupby

import pytest

from game.records.record import Ply
from tests.reading_support import IN_WORDS, ITALIAN, SIMPLIFIED, moves_of, only, problems_of, read
from tests.support import CHESS, XIANGQI, cases_folder, public_cases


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


@pytest.mark.parametrize(
    ("lines", "firsts", "problems"),
    [(3000, ["e2e4", "d2d4", "c2c4"], []), (5000, ["e2e4"], [(2, "", "no-more-games")])],
)
def test_reading_gives_up_where_no_game_comes_for_long(lines, firsts, problems):
    gap = (" " * 999 + "\n") * lines
    text = gap.join(f'[Event "A"]\n1. {move} *\n' for move in ("e4", "d4", "c4"))
    assert [moves_of(each.record)[0] for each in read(text) if each.record] == firsts
    assert problems_of(text) == problems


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
