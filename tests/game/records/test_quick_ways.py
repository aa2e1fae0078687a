"""The quick ways through chess PGN, held to the reader and the rules that they stand in for."""

import io
import random

import pytest

from game.catalog import GAMES
from game.chess import quick
from game.records import facts, packing, plain_pgn, positions
from game.records.reading import read_games
from game.records.record import Ply, Record
from game.records.writing import as_pgn
from game.rules import IllegalMove, Refusal

CHESS = GAMES["chess"]
TAGS = '[Event "Cup"]\n[White "An"]\n\n'


def random_game(rules, chance, plies=120):
    """Its moves and the positions before them. It castles and captures more than chance would."""
    position, steps = rules.parse_fen(rules.start_fen), []
    while len(steps) < plies and (legal := position.legal_moves):
        keen = [each for each in legal if each in ("e1g1", "e1c1", "e8g8", "e8c8")]
        keen += [each for each in legal if position.captured_by(each) in ("p", "P")]
        steps.append((position, chance.choice(keen if keen and chance.random() < 0.4 else legal)))
        position = position.after(steps[-1][1])
    return steps


def test_moves_and_positions_are_those_of_the_rules():
    chance = random.Random(1)
    for _ in range(60):
        steps = random_game(CHESS, chance)
        moves = [move for _, move in steps]
        assert quick.read(CHESS.write_move(*step, "san") for step in steps) == moves
        assert list(quick.identities(moves))[:-1] == [positions.identity(at) for at, _ in steps]


def by_the_rules(position, text):
    try:
        CHESS.check_move(position, move := CHESS.records.dialects["san"].read(position, text))
    except IllegalMove:
        return None
    return move


def test_no_illegal_or_ambiguous_move_gets_through():
    chance = random.Random(2)
    squares = [file + rank for file in "abcdefgh" for rank in "12345678"]
    texts = [piece + square for piece in ("", *"KQRBN", "cx", "dx") for square in squares]
    texts = [each for each in texts if each[:3] not in ("cxc", "dxd")]  # left to the reader
    for _ in range(25):
        steps = random_game(CHESS, chance, 80)
        checks = [at for at, (position, _) in enumerate(steps) if position.checked_square]
        for at in {*checks[:2], chance.randrange(len(steps))}:
            before = [CHESS.write_move(*step, "san") for step in steps[:at]]
            for text in ("O-O", "O-O-O", *chance.sample(texts, 80)):
                found = quick.read([*before, text])
                assert (found and found[-1]) == by_the_rules(steps[at][0], text), (before, text)


@pytest.mark.parametrize(
    "moves",
    [
        "e4 e6 e5 Qe7 a3 Qd6 a4 Qc6 a5 Qe4+ Ke2",  # beside the queen
        "e4 a6 e5 d5 a3 a5 exd6",  # too late in passing
        "e4 e5 Nf3 Nf6 Bc4 Bc5 Rg1 a6 Rh1 a5 O-O",
        "e4 b6 g3 Ba6 Bg2 Nc6 Nf3 Nf6 O-O",  # through check
        "d4 e6 Nc3 Bb4 Ne4",  # pinned
    ],
)
def test_it_gives_up_at_a_move_that_only_looks_legal(moves):
    assert quick.read(moves.split()[:-1])
    assert quick.read(moves.split()) is None


@pytest.mark.parametrize(
    ("text", "is_plain"),
    [
        (
            TAGS
            + "1.e4 e5 2.Nf3!? $14 {A  line,\n\n\nand more} {x} 2... Nc6?? {[%clk 0:01:00]} 1-0",
            True,
        ),
        (TAGS + "{Before} e4 e5 {Black resigns} *", True),
        ('[Event ""]\n[Variant "Standard"]\n[Result "0-1"]\n1. f3 e5 2. g4 Qh4# 0-1\n', True),
        (TAGS + "1. e4 e5 3. Nf3 *", False),
        (TAGS + "1. e4 (1. d4) e5 *", False),
        (TAGS + "1. e4 e4 *", False),
        (TAGS + "1. e4 {open *", False),
        (TAGS + "1. e4 1-0\nBlack: Bình\n", False),
        ('[Event "A"]\n[Result "1-0"]\n1. e4 *', False),
        ('[Event "A"]\n[Format "German"]\n1. e4 *', False),
    ],
)
def test_a_file_reads_the_same_either_way(text, is_plain, monkeypatch):
    def read():
        file = io.BytesIO("\n\n".join([text, *[TAGS + "1. d4 *"] * 2, text]).encode())
        return [
            (*each[:2], [one.refusal.code for one in each.problems]) for each in read_games(file)
        ]

    assert bool(plain_pgn._record_in(text.split("\n"))) == is_plain
    quickly = read()
    monkeypatch.setattr(plain_pgn, "games_in", lambda lines, otherwise: otherwise(lines))
    assert quickly == read()


def test_a_packed_record_is_whole_and_smaller_than_its_pgn(rules):
    plies = [Ply(move) for _, move in random_game(rules, random.Random(3), 80)]
    record = Record(rules.name, rules.start_fen, plies, "1-0", {"Event": "Giải 象棋"})
    assert len(packing.pack(record)) < len(as_pgn(record).encode())
    plies[0].comment = '[%cal Ge2e4] "},{"move":" \1'
    plies[1].glyphs, plies[1].variations = [1], [[Ply("0000", comment_before="Or")]]
    assert packing.unpack(packing.pack(record)) == record
    with pytest.raises(Refusal, match="game-damaged"):
        packing.unpack(packing.pack(record)[:-9])


def test_names_and_dates_as_they_are_searched():
    assert facts.name_key("  ĐẶNG, Hùng-Việt2 ") == "dang hung viet 2"
    assert facts.name_key("趙國榮") == facts.name_key("赵国荣")
    dates = ["1999.04.23", "19990423", "23/4/1999", "1999年4月23日", "1999.??.??", "????.??.??"]
    assert list(map(facts.date_number, dates)) == [*[19990423] * 4, 19990000, 0]
    assert list(map(facts.date_number, ["84-1-4    ", "12-1-84"])) == [19840104, 0]
