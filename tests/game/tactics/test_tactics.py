from collections import Counter
from dataclasses import replace

import pytest

from game.tactics import shipped
from game.tactics.difficulty import first_rating
from game.tactics.puzzle import Puzzle, Verdict, is_mate
from game.tactics.themes import MATES, themes_of
from tests.support import refused


def puzzle(fen, moves):
    game = "chess" if fen.count("/") == 7 else "xiangqi"
    made = Puzzle(game, fen, "", tuple(moves.split()))
    made.check()
    return made


LADDER = puzzle("8/7k/R7/8/8/8/8/1R4K1 w", "b1b7 h7g8 a6a8")


def test_an_attempt_is_judged_move_by_move():
    assert LADDER.judge(["b1b7"]) is Verdict.RIGHT
    assert LADDER.judge(["b1b7", "a6a8"]) is Verdict.SOLVED
    assert LADDER.judge(["b1b7", "a6a7"]) is LADDER.judge(["b1b2", "a6a8"]) is Verdict.WRONG
    with refused("wrong-pattern"):
        LADDER.judge(["b1c2"])


def test_any_mating_move_counts_but_a_stalemate_only_in_xiangqi():
    chess = puzzle("7k/5K2/8/8/8/8/8/6Q1 w", "g1g7")
    assert chess.judge(["g1h1"]) is Verdict.SOLVED
    assert chess.judge(["g1g6"]) is Verdict.WRONG
    xiangqi = puzzle("3k5/9/9/9/9/9/9/9/R8/4K4 w", "a1d1")
    assert xiangqi.judge(["a1a8"]) is Verdict.SOLVED


def test_other_good_first_moves_count_and_the_first_may_be_enough():
    assert replace(LADDER, also_good=("a6a7",)).judge(["a6a7"]) is Verdict.SOLVED
    assert replace(LADDER, also_good=("a6a7",)).judge(["b1b7", "a6a7"]) is Verdict.WRONG
    assert replace(LADDER, is_first_move_enough=True).judge(["b1b7"]) is Verdict.SOLVED


# Model-labelled. Each has these themes and no others.
@pytest.mark.parametrize(
    ("fen", "moves", "themes"),
    [
        ("6k1/5ppp/8/8/8/8/8/R5K1 w", "a1a8", "mate-in-1 back-rank-mate"),
        ("6k1/8/6K1/8/8/8/8/R7 w", "a1a8", "mate-in-1"),
        (
            "5r1k/6pp/7N/8/8/1Q6/8/6K1 w",
            "b3g8 f8g8 h6f7",
            "mate-in-2 sacrifice smothered-mate",
        ),
        ("r3k3/8/8/3N4/8/8/8/4K3 w", "d5c7 e8d7 c7a8", "material fork"),
        ("8/8/8/q3k3/8/8/8/6KR w", "h1h5 e5e4 h5a5", "material skewer"),
        ("4k3/8/3p4/4n3/8/8/5P2/4R1K1 w", "f2f4 e8d7 f4e5", "material pin quiet-move"),
        ("4k3/1q6/8/8/4B3/8/8/4R1K1 w", "e4b7", "material discovered-check"),
        (
            "4k3/7q/8/8/4N3/8/8/4R1K1 w",
            "e4f6 e8f7 f6h7",
            "material fork discovered-check double-check",
        ),
        ("8/P7/8/8/8/7k/8/4K3 w", "a7a8q", "material promotion"),
        ("4k4/9/4N4/9/9/C8/9/9/9/3K5 w", "a4e4", "mate-in-1 horse-and-cannon"),
        ("3aka3/9/9/4C4/9/C8/9/9/9/3K5 w", "a4e4", "mate-in-1 double-cannons"),
        ("3aka3/9/9/9/4c4/9/9/9/R8/4K4 b", "e5e6", ""),
        ("3k5/9/9/9/9/9/9/9/R8/4K4 w", "a1d1", "mate-in-1 facing-generals"),
        ("3k5/9/9/9/9/9/9/9/R8/4K4 w", "a1a8", "mate-in-1 facing-generals no-legal-move"),
        ("3ak4/4a4/9/9/9/9/9/9/2C6/5K3 w", "c1c9", "mate-in-1"),
        ("3akc3/4a4/9/9/9/9/9/9/2C6/3K5 w", "c1c9", "mate-in-1 smothered-mate"),
        ("4k4/R8/9/9/9/9/9/9/1R7/3K5 w", "b1b9", "mate-in-1 two-chariots"),
        ("4ka3/4a4/4b4/4C4/9/9/9/9/3R5/3K5 w", "d1d9", "mate-in-1 facing-generals iron-bolt"),
        ("r3k4/9/9/1N7/9/9/9/9/9/3K5 w", "b6c8 e9f9 c8a9", "material fork elbow-horse"),
        ("4k4/1r7/9/9/2N6/9/9/9/9/3K5 w", "c5d7 e9e8 d7b8", "material fork palcorner-horse"),
        ("4k4/9/9/9/r3N4/9/9/4R4/9/3K5 w", "e5c4 e9f9 c4a5", "material discovered-check"),
    ],
)
def test_themes_are_true_of_the_position(fen, moves, themes):
    assert set(themes_of(puzzle(fen, moves))) == set(themes.split())


def test_a_longer_line_and_a_sacrifice_are_rated_harder():
    short = puzzle("6k1/1R6/R7/8/8/8/8/6K1 w", "a6a8")
    assert first_rating(short, []) < first_rating(LADDER, []) < first_rating(LADDER, ["sacrifice"])


def test_the_shipped_puzzles_are_many_varied_and_playable(game):
    entries = shipped.entries(game)
    assert len({entry.puzzle.key() for entry in entries}) == len(entries) >= 500
    for entry in entries:
        entry.puzzle.check()
        assert entry.themes == themes_of(entry.puzzle)
    counts = Counter(theme for entry in entries for theme in entry.themes)
    assert sum(counts[theme] for theme in (*MATES, "material")) == len(entries)
    assert min(counts[theme] for theme in (*MATES, "material")) >= 15
    assert sum(len(entry.puzzle.solution) == 1 for entry in entries) < len(entries) / 3


def test_shipped_mates_in_two_have_one_key_by_the_rules_alone(rules):
    def mates_in_one(position):
        return any(is_mate(rules, position.after(move)) for move in position.legal_moves)

    entries = [entry for entry in shipped.entries(rules.name) if "mate-in-2" in entry.themes]
    for entry in entries[:4]:
        start = entry.puzzle.positions[0]
        afters = {move: start.after(move) for move in start.legal_moves}
        keys = [
            move
            for move, after in afters.items()
            if all(mates_in_one(after.after(reply)) for reply in after.legal_moves)
        ]
        assert keys == [entry.puzzle.solution[0]]
