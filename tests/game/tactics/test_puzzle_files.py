import gzip
import io

import pytest

from game.records.record import Problem
from game.tactics.reading import read_puzzles
from tests.support import refused

HEADING = "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags"
FEN = "7k/8/R7/8/8/8/8/1R4K1 b - - 0 1"
ROW = f"a1,{FEN},h8h7 b1b7 h7g8 a6a8,1234,80,90,5,mate mateIn2,,"


def read(text, encoding="utf-8"):
    return [row.found for row in read_puzzles(io.BytesIO(text.encode(encoding)))]


def test_the_first_move_of_a_lichess_row_is_the_opponents():
    [entry] = read(f"{HEADING}\n{ROW}\n")
    assert (entry.puzzle.lead_in, entry.puzzle.solution) == ("h8h7", ("b1b7", "h7g8", "a6a8"))
    assert (entry.rating, entry.deviation, entry.themes) == (1234, 80, ("mate-in-2",))


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (ROW, "utf-8"),
        (f"{HEADING}\r\n\r\n{ROW}\r\n,,,,\r\n", "utf-8-sig"),
        (f"Bài tập\n{HEADING}\n{ROW}".replace(",", "\t"), "utf-16"),
        (f"{HEADING.lower()}\n{ROW}".replace(",", ";").replace("1234", "1.234"), "cp1252"),
        (
            f'Moves, Rating Deviation, Rating, FEN\n"h8h7 b1b7 h7g8 a6a8", 80, 1234.0, "{FEN}"',
            "ascii",
        ),
    ],
)
def test_a_csv_file_reads_alike_however_it_was_saved(text, encoding):
    assert read(text, encoding) == read(f"{HEADING}\n{ROW}")


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        ("R7", "R8", "fen-rank-length"),
        ("b1b7", "b1c7", "wrong-pattern"),
        ("b1b7", "Rb7", "malformed-move"),
        (" a6a8", "", "solution-length"),
        ("1234", "hard", "puzzle-rating"),
        ("1234", "9999", "puzzle-rating"),
        ("a1,", 'a1,"', "no-fen-or-solution"),
    ],
)
def test_a_bad_row_spoils_no_other(old, new, code):
    bad, good = read(f"{HEADING}\n{ROW.replace(old, new)}\n{ROW}")
    assert bad.refusal.code == code
    assert not isinstance(good, Problem)


def test_in_a_record_the_solver_is_whoever_mates_or_wins_or_moves_first():
    fork = '[FEN "r3k3/8/8/3N4/8/8/8/4K3 w - - 0 1"]'
    records = [
        f'[FEN "{FEN}"]\n\n1... Kh7 2. Rb7+ Kg8 3. Ra8# *',
        f'[FEN "{FEN}"]\n\n1... Kh7 2. Rb7+ Kg8 1-0',
        f"{fork}\n\n1. Nc7+ Kd7 2. Nxa8 Kc8 *",
        '[FEN "4k4/9/4N4/9/9/C8/9/9/9/3K5 w"]\n\n1. P9-5 *',
        '[Event "A whole game"]\n\n1. e4 e5 *',
        f"{fork}\n\n1. Nc7+ Kd7 2. Nxa7 *",
    ]
    *good, no_fen, wrong = read("\n\n".join(records))
    assert [(each.puzzle.lead_in, " ".join(each.puzzle.solution)) for each in good] == [
        ("h8h7", "b1b7 h7g8 a6a8"),
        ("h8h7", "b1b7"),
        ("", "d5c7 e8d7 c7a8"),
        ("", "a4e4"),
    ]
    assert (no_fen.refusal.code, wrong.move) == ("no-fen-or-solution", "2. Nxa7")


def test_a_compressed_file_is_named_as_such():
    with refused("compressed-file"):
        list(read_puzzles(io.BytesIO(gzip.compress(ROW.encode()))))
