"""A review tells skill from luck. The engine here looks one move ahead, and counts material."""

from statistics import fmean

import msgspec
import pytest

from game.grading.grades import explain, grades, try_instead
from game.grading.luck import survey_of
from game.grading.survey import Opinion, lines_of
from game.grading.wins import clear_wins
from game.grid import PIECES_OF
from game.rules import Side
from tests.support import JIEQI, line_of, random_game

# The covered piece on the cannon's point can take the chariot.
FEN = "3k5/9/9/9/1r7/1p7/9/1X7/9/4K4 w R1P1"


def worth(position, side):
    unseen = position.unseen_of(side)
    hidden = fmean(JIEQI.values[each.lower()] for each in unseen) if unseen else 0
    own = (piece.lower() for piece in position.board if piece in PIECES_OF[side])
    return sum(hidden if piece == "x" else JIEQI.values[piece] for piece in own)


def greedy(line, _nodes, _width):
    position = JIEQI.parse_fen(line.fen)

    def lead(move):
        after = position.after(move)
        return round(50 * (worth(after, position.turn) - worth(after, position.turn.other)))

    best = max(position.legal_moves, key=lead)
    return [Opinion(lead(best), (best,))]


def surveyed(line, search=greedy):
    lines, opinions = lines_of(JIEQI, line), []
    while not (survey := survey_of(JIEQI, lines, opinions)).is_done:
        survey.advance(search)
        assert 0 <= survey.progress <= 1
        opinions = msgspec.json.decode(msgspec.json.encode(opinions), type=list[Opinion])
    return survey


@pytest.mark.parametrize(("choice", "label"), [("b2b5", None), ("b2a2", "blunder")])
def test_a_move_is_graded_alike_however_it_turns_out(choice, label):
    lucky, unlucky = (grades(surveyed(line_of(JIEQI, FEN, choice + each)))[0] for each in "RP")
    assert (lucky.label, lucky.loss, lucky.after) == (label, unlucky.loss, unlucky.after)
    assert lucky.luck > 10
    assert lucky.luck + unlucky.luck == pytest.approx(0, abs=0.2)


def test_a_move_with_nothing_to_turn_over_has_no_luck():
    assert grades(surveyed(line_of(JIEQI, FEN, "e0e1")))[0].luck is None


def test_what_the_opponent_took_in_secret_does_not_change_a_grade():
    fen = "3k5/9/9/9/1r7/9/9/1X5X1/9/4K4 b R1P2"
    rich, poor = (surveyed(line_of(JIEQI, fen, f"b5b2{each} h2g2P")) for each in "PR")
    assert grades(rich)[1] == grades(poor)[1]
    assert grades(rich)[0].luck < 0 < grades(poor)[0].luck
    assert rich.opinions[1].score > poor.opinions[1].score  # the graph knows


def test_a_second_try_is_judged_by_its_mean_too():
    survey = surveyed(line_of(JIEQI, FEN, "b2a2R"))
    assert try_instead(survey, 0, "b2b5", greedy).is_good
    assert [try_instead(survey, 0, each, greedy) for each in ("b2a2", "b2c2")] == [
        (False, None)
    ] * 2


def test_every_move_of_a_random_game_can_be_explained():
    *_, line = random_game(JIEQI, 5, 30)
    survey = surveyed(line)
    for ply, graded in enumerate(grades(survey)):
        better, played, _ = explain(survey, ply)
        assert (better[0], played[0]) == (graded.best, line.moves[ply])
    assert list(clear_wins(survey, set(Side), greedy)) == []
