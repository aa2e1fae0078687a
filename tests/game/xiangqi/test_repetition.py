import pytest

from game.rules import Outcome, Reason, RepetitionWarning, Side
from tests.support import XIANGQI, line_of, public_cases

DRAW = RepetitionWarning(Outcome(Reason.REPETITION))
RED_CHECKS = Outcome(Reason.PERPETUAL_CHECK, winner=Side.SECOND)
RED_CHASES = Outcome(Reason.PERPETUAL_CHASE, winner=Side.SECOND)
CHASE = "a4b4 b6a6 b4a4 a6b6 "

CASES = {
    "nobody attacks": (XIANGQI.start_fen, "a0a1 a9a8 a1a0 a8a9 ", DRAW),
    "perpetual check": (
        "4k4/R8/9/9/9/9/9/9/9/3K5 w",
        "a8a9 e9e8 a9a8 e8e9 ",
        RepetitionWarning(RED_CHECKS, "k", "e9"),
    ),
    "one check, one idle move": ("4k4/9/R8/9/9/9/9/9/9/3K5 w", "a7a9 e9e8 a9a7 e8e9 ", DRAW),
    "a chariot chases a loose cannon": (
        "4k4/9/9/1c7/9/R8/9/9/9/3K5 w",
        CHASE,
        RepetitionWarning(RED_CHASES, "c", "b6"),
    ),
    "a protected cannon may be chased": ("4k4/9/9/1c6r/9/R8/9/9/9/3K5 w", CHASE, DRAW),
    "a pinned protector is none": (
        "4k4/9/9/1c2r4/9/R8/9/9/4R4/3K5 w",
        CHASE,
        RepetitionWarning(RED_CHASES, "c", "b6"),
    ),
    "offering to exchange chariots": ("4k4/9/9/1r7/9/R8/9/9/9/3K5 w", CHASE, DRAW),
    "a cannon chases even a protected chariot": (
        "4k4/9/9/1r6r/PP7/C8/9/9/9/3K5 w",
        CHASE,
        RepetitionWarning(RED_CHASES, "r", "b6"),
    ),
    "a soldier may chase": ("4k4/9/9/1c7/P8/9/9/9/9/3K5 w", "a5b5 b6a6 b5a5 a6b6 ", DRAW),
    "two victims in turn": ("4k4/9/9/cn7/9/R8/9/9/9/3K5 w", "a4b4 e9e8 b4a4 e8e9 ", DRAW),
}


@pytest.mark.parametrize(("fen", "cycle", "warning"), CASES.values(), ids=CASES)
def test_the_third_occurrence_warns_and_the_fourth_ends(fen, cycle, warning):
    verdicts = [XIANGQI.judge(line_of(XIANGQI, fen, cycle * times).recent) for times in (1, 2, 3)]
    assert verdicts == [None, warning, warning.outcome]


def test_varying_after_a_warning_lifts_it():
    line = line_of(XIANGQI, "4k4/9/9/1c7/9/R8/9/9/9/3K5 w", CHASE * 2 + "a4a3")
    assert XIANGQI.judge(line.recent) is None


def test_public_verdicts():
    results = {"red-loses": "0-1", "black-loses": "1-0", "draw": "1/2-1/2", "ongoing": None}
    for case in public_cases("xiangqi-repetition.jsonl"):
        if not case.get("disputed"):
            warning = XIANGQI.judge(line_of(XIANGQI, case["fen"], case["moves"]).recent)
            assert (warning and warning.outcome.result) == results[case["result"]], case["id"]
