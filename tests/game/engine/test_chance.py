"""The Cờ úp engine, which is told only what its side has seen."""

import random

import pytest

from game.catalog import VARIANTS
from game.rules import Side
from tests.game.engine.test_engine import divide, run
from tests.support import JIEQI, line_of, random_game
from tools import match
from tools.engines import MATE, Engine
from tools.scripted import SCRIPTS, ScriptedMover


@pytest.fixture
def engine(compiled_engines):
    with Engine("jieqi", "kyquan") as running:
        yield running


def test_the_kernel_agrees_with_the_rules_in_either_sides_view(engine):
    for seed in range(4):
        for line in random_game(JIEQI, seed, 120):
            position = JIEQI.parse_fen(line.fen)
            seen = VARIANTS["jieqi"].known_to(position.turn, line)
            counts = divide(engine, seen.start_fen, seen.moves, 2)
            del counts["Nodes searched"]
            assert set(counts) == set(position.legal_moves), line.fen
            for move in position.legal_moves:
                if JIEQI.is_certain(position, move):
                    assert counts[move] == len(position.after(move).legal_moves), line.fen


@pytest.mark.usefixtures("compiled_engines")
def test_no_search_strays_outside_an_array(tmp_path, monkeypatch):
    monkeypatch.setenv("KYQUAN_CACHE_DIR", str(tmp_path))
    monkeypatch.setenv("NUMBA_BOUNDSCHECK", "1")
    lines = list(random_game(JIEQI, 5, 200))
    searches = "".join(
        f"position fen {line.start_fen} moves {' '.join(line.moves)}\ngo nodes 3000\n"
        for line in lines
    )
    said = run("jieqi", searches.encode())
    assert sum(each.startswith("bestmove") for each in said) == len(lines)


def test_a_covered_piece_is_worth_what_it_may_be(engine):
    def score(unseen):
        return engine.think(f"3k5/9/9/9/9/9/4X4/9/9/X3K4 w {unseen} 0 40", [], "depth 5").score

    assert score("R2") > score("R1P1") > score("P2") > 0


def test_a_mate_that_needs_luck_is_not_announced(engine):
    # Only a chariot would mate on d0.
    def score(unseen):
        return engine.think(f"3k5/9/9/9/9/9/9/4K4/9/X8 w {unseen} 0 40", [], "depth 2").score

    assert score("R1") == MATE - 1
    assert 0 < score("R1B1") < 2500


def test_it_plays_on_through_a_repetition_among_covered_pieces(engine):
    line = line_of(JIEQI, None, "a0a1R a9a8r " + "a1a2 a8a7 a2a1 a7a8 " * 2)
    move = engine.think(line.start_fen, line.moves, "depth 3").move
    assert move in JIEQI.parse_fen(line.fen).legal_moves


def test_level_one_loses_to_a_beginner_and_level_five_beats_one(engine):
    def share(level, count):
        engine.send(f"setoption name Level value {level}\nsetoption name Seed value 1")
        chance = random.Random(1)
        movers = {Side.FIRST: engine, Side.SECOND: ScriptedMover(JIEQI, SCRIPTS["novice"], chance)}
        starts = [match.random_opening(JIEQI, chance) for _ in range(count)]
        games = [match.play(JIEQI, start, movers, "depth 20", False) for start in starts]
        return sum(outcome.points(Side.FIRST) for _, outcome in games) / count

    assert share(1, 24) < 0.5
    assert share(5, 8) >= 7 / 8
