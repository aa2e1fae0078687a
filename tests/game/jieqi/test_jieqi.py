"""The rules of Cờ úp, its notation and its files."""

import io
from collections import Counter

import pytest

from game.catalog import VARIANTS, rules_for_fen
from game.match import referee
from game.match.commands import Accept, Move, Offer
from game.match.match import Seat
from game.match.opening import open_match
from game.match.pair import Pair
from game.records.reading import read_games
from game.records.record import Ply, Record
from game.records.writing import as_pgn
from game.rules import Outcome, Reason, RepetitionWarning, Side
from tests.support import JIEQI, XIANGQI, line_of, public_cases, random_game, refused

START = JIEQI.set_up(JIEQI.start_fen)
FRIENDS, ONE_SCREEN = Pair(Seat(1), Seat(2)), Pair(Seat(1), Seat(1))


def targets(fen, origin):
    return {move[2:] for move in JIEQI.set_up(fen).legal_moves if move.startswith(origin)}


def test_public_cases():
    for case in public_cases("jieqi-moves.jsonl"):
        position = START
        for move in case["moves"]:
            JIEQI.check_move(position, move)
            position = position.after(move)
        assert position.fen.split()[0] == case["placement"]
        assert bool(position.checked_square) == case["check"]
        assert sorted(position.legal_moves) == sorted(case["legal"])


def test_a_covered_piece_moves_as_the_piece_of_its_point():
    assert START.fen == JIEQI.start_fen
    assert set(START.legal_moves) == set(XIANGQI.parse_fen(XIANGQI.start_fen).legal_moves)


def test_advisors_and_elephants_roam_and_give_check():
    assert targets("3k5/9/9/9/9/4A4/9/9/9/4K4 w", "e4") == {"d3", "f3", "d5", "f5"}
    assert targets("3k5/9/9/9/5p3/4B4/9/9/9/4K4 w", "e4") == {"c2", "g2", "c6"}
    assert JIEQI.set_up("3k5/2A6/9/9/9/9/9/9/9/4K4 b").checked_square == "d9"
    assert targets("3k5/4n4/5B3/9/9/9/9/9/9/4K4 b", "e8") == set()  # it stands in the eye


@pytest.mark.parametrize(
    ("move", "code"),
    [
        ("h2e2", "turned-piece-missing"),
        ("b2b9n", "turned-piece-missing"),
        ("h2e2Pn", "not-covered"),
        ("e0e1R", "not-covered"),
        ("h2e2K", "malformed-move"),
        ("b2b9nP", "malformed-move"),
        ("d0c1R", "outside-palace"),
    ],
)
def test_why_a_recorded_move_is_refused(move, code):
    with refused(code):
        JIEQI.check_move(START, move)


def test_no_third_chariot_turns_up():
    with refused("none-left-covered"):
        line_of(JIEQI, None, "a3a4R a6a5p c3c4R c6c5p e3e4R")


@pytest.mark.parametrize(
    ("fen", "code"),
    [
        ("3k5/9/9/9/9/4X4/9/9/9/4K4 w R1", "covered-off-its-point"),
        ("3k5/9/9/9/9/9/9/9/9/x3K4 w r1", "covered-off-its-point"),
        ("3k5/9/9/9/9/9/9/9/9/XX2K4 w R1", "too-many-covered"),
        ("3k5/9/9/9/9/9/9/9/R8/X3K4 w R2", "too-many-pieces"),
        ("3k5/9/9/9/9/9/9/9/9/X3K4 w R1R1", "fen-unseen"),
        ("3k5/9/9/9/9/9/9/9/9/X3K4 w Q1", "fen-unseen"),
        ("3k5/9/9/9/9/9/9/9/9/X1K6 w", "unreachable-point"),
        ("3k5/4A4/9/9/9/9/9/9/9/4K4 w", "waiting-side-in-check"),
    ],
)
def test_why_a_position_is_refused(fen, code):
    with refused(code):
        JIEQI.set_up(fen)


def test_a_fen_may_leave_its_counts_out_or_count_to_zero():
    placement = JIEQI.start_fen.split()[0]
    assert {JIEQI.set_up(placement + rest) for rest in ("", " w", " w - - 0 1")} == {START}
    position = JIEQI.set_up("3k5/9/9/9/9/9/9/9/9/X3K4 b R0A1p0 7 30")
    assert position.fen.endswith(" b A1 7 30")
    assert [rules_for_fen(each.start_fen) for each in (XIANGQI, JIEQI)] == [XIANGQI, JIEQI]


def test_only_two_bare_generals_draw_by_material():
    assert JIEQI.judge(line_of(JIEQI, "3k5/9/9/9/9/9/9/9/9/3AK4 w", "").recent) is None
    bare = line_of(JIEQI, "3k5/9/9/9/9/9/9/9/4a4/4K4 w", "e0e1")
    assert JIEQI.judge(bare.recent) == Outcome(Reason.INSUFFICIENT_MATERIAL)


def test_the_law_of_chasing_names_the_piece_as_it_shows():
    fen, cycle = "3k5/9/9/9/1a7/9/9/9/R8/4K4 w", "a1b1 b5a6 b1a1 a6b5 "
    warning = JIEQI.judge(line_of(JIEQI, fen, cycle * 2).recent)
    assert warning == RepetitionWarning(Outcome(Reason.PERPETUAL_CHASE, Side.SECOND), "a", "b5")


def test_a_covered_piece_protects_as_the_piece_of_its_point():
    # The covered chariot guards the advisor on the edge file, so only every other move chases it.
    fen, cycle = "x2k5/9/9/9/1a7/9/9/9/R8/4K4 w p1", "a1b1 b5a6 b1a1 a6b5 "
    assert JIEQI.judge(line_of(JIEQI, fen, cycle * 3).recent) == Outcome(Reason.REPETITION)


def play(match, *choices, draw=0):
    for choice in choices:
        match = referee.apply(JIEQI, match, match.turn, Move(match.step, choice), 0, draw=draw)
    return match


def test_the_draw_has_the_odds_of_a_shuffle():
    match = open_match(JIEQI, FRIENDS, 0)
    moves = Counter(play(match, "b2b9", draw=draw).line.moves[0] for draw in range(225))
    assert (moves["b2b9Pp"], moves["b2b9Pr"], moves["b2b9Rn"], len(moves)) == (25, 10, 4, 36)


@pytest.mark.parametrize(("text", "notation"), [("h2e2R", None), ("C2=5=R", "wxf")])
def test_a_player_cannot_choose_what_turns_up(text, notation):
    with refused("malformed-move"):
        match = open_match(JIEQI, FRIENDS, 0)
        referee.apply(JIEQI, match, Side.FIRST, Move(0, text, notation), 0, draw=0)


def test_between_people_no_takeback_crosses_a_covered_piece():
    def asked(match, side):
        return referee.apply(JIEQI, match, side, Offer("takeback"), 0)

    opening = open_match(JIEQI, FRIENDS, 0, fen="3k5/9/1x7/9/9/9/1R7/9/9/X3K4 w R1P1r1p1")
    for moves in (["a0a1"], ["b3b7"], ["e0e1", "b7a7"]):
        with refused("no-takeback-after-turning"):
            asked(play(opening, *moves), Side.FIRST)
    plain = asked(play(opening, "a0a1", "d9d8"), Side.SECOND)
    assert referee.apply(JIEQI, plain, Side.FIRST, Accept("takeback"), 0).turn is Side.SECOND
    for seats in (ONE_SCREEN, Pair(Seat(1), Seat(level=1))):
        match = play(open_match(JIEQI, seats, 0), "b2b9")
        assert asked(match, Side.FIRST).line.fen == JIEQI.start_fen


def test_what_a_side_has_seen_is_itself_a_legal_game():
    with_secrets = 0
    for seed in range(5):
        *_, line = random_game(JIEQI, seed, 120)
        views = [VARIANTS["jieqi"].known_to(side, line) for side in (*Side, None)]
        with_secrets += views[-1] != line
        for seen in views:
            assert seen == line_of(JIEQI, None, seen.moves)
    assert with_secrets >= 3
    just_taken = VARIANTS["jieqi"].known_to(Side.SECOND, line_of(JIEQI, None, "b2b9Pn"))
    assert just_taken == line_of(JIEQI, None, "b2b9P")


@pytest.mark.parametrize(
    ("fen", "move", "wxf", "vietnamese"),
    [
        (JIEQI.start_fen, "h2e2N", "C2=5=H", "P2-5=M"),
        (JIEQI.start_fen, "b2b9Pr", "C8+7=PxR", "P8.7=BxX"),
        ("3k5/9/9/2A6/9/2A6/9/9/9/4K4 w", "c6d7", "A++6", "St.6"),
        ("3k5/9/9/9/9/R7R/9/9/9/X3K3X w P2", "a0a1P", "R-9+1=P", "Xs9.1=B"),
        ("3k5/9/P8/P8/P8/P8/9/9/9/4K4 w", "a6b6", "P29=8", "B29-8"),
    ],
)
def test_notation(fen, move, wxf, vietnamese):
    position = JIEQI.set_up(fen)
    for notation, text in (("wxf", wxf), ("vietnamese", vietnamese)):
        assert JIEQI.write_move(position, move, notation) == text
        assert JIEQI.read_move(position, text, notation) == move


@pytest.mark.parametrize("notation", JIEQI.notations)
def test_no_two_moves_are_written_alike(notation):
    for seed in range(4):
        for line in list(random_game(JIEQI, seed, 100))[::9]:
            position = JIEQI.parse_fen(line.fen)
            for move in position.legal_moves:
                text = JIEQI.write_move(position, move, notation)
                assert JIEQI.read_move(position, text, notation) == move


def read(text):
    [reading] = read_games(io.BytesIO(text.encode()))
    assert reading.problems == []
    return reading.record.game, [ply.move for ply in reading.record.plies]


@pytest.mark.parametrize("notation", JIEQI.records.notations)
def test_a_record_survives_a_file_with_or_without_its_tags_and_secrets(notation):
    for seed in range(6):
        *_, line = random_game(JIEQI, seed, 90)
        moves = list(VARIANTS["jieqi"].known_to(None, line).moves if seed % 2 else line.moves)
        text = as_pgn(Record("jieqi", JIEQI.start_fen, [*map(Ply, moves)]), notation)
        assert '[Variant "Jieqi"]' in text
        assert read(text) == read(text.partition("\n\n")[2]) == ("jieqi", moves)


def test_a_file_that_calls_it_xiangqi_is_known_by_its_covered_pieces():
    text = f'[Game "Chinese Chess"]\n[FEN "{JIEQI.start_fen}"]\n\n1. b2b9Pn a9b9r *'
    assert read(text) == ("jieqi", ["b2b9Pn", "a9b9r"])
    assert read("1. P2-5 M8.7 *")[0] == "xiangqi"
