import re

import pyffish
import pytest

from game.rules import Outcome, Reason, Side
from tests.support import XIANGQI, line_of, random_game, refused

START = XIANGQI.start_fen


def to_pyffish(move):
    return re.sub(r"\d", lambda rank: str(int(rank.group()) + 1), move)


@pytest.mark.parametrize("seed", range(5))
def test_random_games_agree_with_pyffish(seed):
    for line in random_game(XIANGQI, seed, 160):
        position = XIANGQI.parse_fen(line.fen)
        ours = sorted(map(to_pyffish, position.legal_moves))
        assert ours == sorted(pyffish.legal_moves("xiangqi", line.fen, [])), line.fen
        if line.moves:
            before, move = line.recent[-2].fen, line.moves[-1]
            assert line.fen == pyffish.get_fen("xiangqi", before, [to_pyffish(move)])
            assert line.recent[-1].is_check == pyffish.gives_check(
                "xiangqi", before, [to_pyffish(move)]
            )
            wxf = pyffish.get_san(
                "xiangqi", before, to_pyffish(move), False, pyffish.NOTATION_XIANGQI_WXF
            )
            assert XIANGQI.read_move(XIANGQI.parse_fen(before), wxf, "wxf") == move


@pytest.mark.parametrize(
    ("fen", "move", "code"),
    [
        (START, "h3e10", "malformed-move"),
        (START, "e4e5", "no-piece"),
        (START, "h7e7", "not-your-piece"),
        (START, "a0b0", "own-piece-there"),
        (START, "a0b1", "wrong-pattern"),
        (START, "e3e2", "wrong-pattern"),
        (START, "a0a5", "path-blocked"),
        (START, "b0d1", "horse-blocked"),
        (START, "h2h7", "cannon-needs-screen"),
        (START, "e3d3", "soldier-before-river"),
        ("3k5/9/9/9/9/2B6/3C5/9/9/4K4 w", "c4e2", "elephant-blocked"),
        ("3k5/9/9/9/9/2B6/3C5/9/9/4K4 w", "c4e6", "elephant-across-river"),
        ("4k4/9/9/9/9/9/P8/9/9/3K5 w", "d0c0", "outside-palace"),
        ("4k4/9/9/9/9/9/P8/9/9/3K5 w", "d0e0", "generals-facing"),
        ("4k4/9/9/9/4N4/9/9/9/9/4K4 w", "e5c6", "generals-facing"),
        ("3k5/4c4/9/9/9/9/9/R8/9/4K4 w", "a2e2", "general-in-check"),
        ("5k3/9/9/9/9/9/9/3n5/3R5/4K4 w", "d1a1", "general-in-check"),
    ],
)
def test_a_refused_move_has_its_reason(fen, move, code):
    with refused(code):
        XIANGQI.check_move(XIANGQI.set_up(fen), move)


@pytest.mark.parametrize(
    ("fen", "code"),
    [
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w", "fen-ranks"),
        ("9/9/9/9/9/9/9/9/9/4K4 w", "one-general-each"),
        ("3k5/9/9/9/9/9/9/RRR6/9/4K4 w", "too-many-pieces"),
        ("3k5/9/9/9/9/9/9/9/9/K8 w", "unreachable-point"),
        ("3k5/9/9/9/9/9/9/9/3A5/4K4 w", "unreachable-point"),
        ("3k5/9/9/9/9/9/9/2B6/9/4K4 w", "unreachable-point"),
        ("3k5/9/9/9/9/9/1P7/9/9/4K4 w", "unreachable-point"),
        ("3k5/9/9/9/9/P8/P8/9/9/4K4 w", "unreachable-point"),
        ("4k4/9/9/9/9/9/9/9/9/4K4 w", "generals-face-each-other"),
        ("3k5/9/9/9/9/9/9/9/3R5/4K4 w", "waiting-side-in-check"),
    ],
)
def test_an_impossible_position_has_its_cause(fen, code):
    with refused(code):
        XIANGQI.set_up(fen)


def test_wxf_letters_in_a_fen():
    assert (
        XIANGQI.set_up("rheakaehr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RHEAKAEHR r").fen == START
    )


@pytest.mark.parametrize(
    ("fen", "move", "outcome"),
    [
        ("3k5/9/9/9/9/9/9/9/R8/4K4 w", "a1a8", Outcome(Reason.STALEMATE, Side.FIRST)),
        ("3k5/9/9/9/9/9/9/9/R8/4K4 w - - 99 90", "a1a8", Outcome(Reason.STALEMATE, Side.FIRST)),
        ("3k5/9/9/9/9/9/P8/9/9/4K4 w - - 99 90", "a3a4", Outcome(Reason.MOVE_LIMIT)),
        ("3k5/4a4/9/9/9/9/9/9/4p4/2B1K4 w", "e0e1", Outcome(Reason.INSUFFICIENT_MATERIAL)),
    ],
)
def test_endings(fen, move, outcome):
    assert XIANGQI.judge(line_of(XIANGQI, fen, move).recent) == outcome


def test_only_ten_checks_a_side_count_towards_the_move_limit():
    # Twelve checks in 24 plies, with the general walking so that no position comes a third time.
    checks = "a0a9 e9e8 a9a8 e8e7 a8a7 e7e8 a7a8 e8e9 a8e8 e9f9 e8f8 f9e9 f8f9 e9e8 f9f8 e8e7 "
    checks += "f8f7 e7e8 f7e7 e8f8 e7f7 f8e8 f7f8 e8e9 "
    fen = "4k4/9/9/9/9/9/9/9/9/R2K5 w - - 76 90"
    assert XIANGQI.judge(line_of(XIANGQI, fen, checks + "f8a8").recent) is None
    at_limit = line_of(XIANGQI, fen, checks + "f8a8 e9f9")
    assert XIANGQI.judge(at_limit.recent) == Outcome(Reason.MOVE_LIMIT)


TWO_CHARIOTS = "3k5/9/9/9/4R4/9/4R4/9/9/5K3 w"
THREE_SOLDIERS = "3k5/9/4P4/4P4/4P4/9/9/9/9/5K3 w"
TWO_FILES = "3k5/9/2P3P2/2P3P2/9/9/9/9/9/5K3 w"


@pytest.mark.parametrize(
    ("fen", "move", "wxf", "vietnamese"),
    [
        (START, "h2e2", "C2=5", "P2-5"),
        (START, "e0e1", "K5+1", "Tg5.1"),
        (START, "c0e2", "E7+5", "T7.5"),
        (START, "b2b1", "C8-1", "P8/1"),
        (START.replace(" w ", " b "), "h9g7", "H8+7", "M8.7"),
        (START.replace(" w ", " b "), "d9e8", "A4+5", "S4.5"),
        (START.replace(" w ", " b "), "c6c5", "P3+1", "B3.1"),
        (TWO_CHARIOTS, "e5e6", "R++1", "Xt.1"),
        (TWO_CHARIOTS, "e3d3", "R-=6", "Xs-6"),
        ("3k5/9/9/c8/9/c8/9/9/9/5K3 b", "a4a2", "C++2", "Pt.2"),
        ("4k4/9/9/9/9/9/P8/3A5/9/3A1K3 w", "d2e1", "A6-5", "S6/5"),
        (THREE_SOLDIERS, "e7d7", "15=6", "Bt-6"),
        (THREE_SOLDIERS, "e6d6", "25=6", "Bg-6"),
        (THREE_SOLDIERS, "e5d5", "35=6", "Bs-6"),
        (TWO_FILES, "g7h7", "13=2", "Bt3-2"),
        (TWO_FILES, "c6b6", "27=8", "Bs7-8"),
        ("3k5/4P4/4P4/4P4/4P4/9/9/9/9/5K3 w", "e7f7", "25=4", "B25-4"),
    ],
)
def test_notation(fen, move, wxf, vietnamese):
    position = XIANGQI.set_up(fen)
    for notation, text in (("wxf", wxf), ("vietnamese", vietnamese)):
        assert XIANGQI.write_move(position, move, notation) == text
        assert XIANGQI.read_move(position, text.lower(), notation) == move


@pytest.mark.parametrize(
    ("fen", "notation", "text", "move"),
    [
        (START, "wxf", "C2.5", "h2e2"),
        (START, "wxf", "N2+3", "h0g2"),
        (START, "wxf", "H2-E2", "h2e2"),
        (START, "wxf", "C2-1", "h2h1"),
        (START, "vietnamese", "P2-1", "h2i2"),
        (START, "vietnamese", "C2=5", "h2e2"),
        (START, "vietnamese", "H2+3", "h0g2"),
        (START, "wxf", "M2.3", "h0g2"),
        (START, "wxf", "P2-5", "h2e2"),
        (TWO_CHARIOTS, "wxf", "+R+1", "e5e6"),
        (TWO_CHARIOTS, "vietnamese", "X5.3", "e5e8"),
    ],
)
def test_other_spellings(fen, notation, text, move):
    assert XIANGQI.read_move(XIANGQI.set_up(fen), text, notation) == move


@pytest.mark.parametrize(
    ("text", "code"),
    [("R5=4", "ambiguous-move"), ("R4+1", "no-such-move"), ("hi", "malformed-move")],
)
def test_typed_moves_that_are_refused(text, code):
    with refused(code):
        XIANGQI.read_move(XIANGQI.set_up(TWO_CHARIOTS), text, "wxf")
