"""Labels, the sharing out of effort, and what a line proves. The engine's part is scripted."""

import random

import pytest

from game.grading.chances import CURVES, Curve, accuracy, label_for
from game.grading.grades import Why, explain, grades
from game.grading.oversights import left_hanging
from game.grading.proofs import prove
from game.grading.survey import NODES_A_PLY, Opinion, Survey, lines_of, look
from tests.support import CHESS, JIEQI, XIANGQI, line_of, random_game


def test_the_curve_is_even_and_bounded():
    chances = [Curve(200).chance(score) for score in (-30_000, -200, 0, 200, 30_000)]
    assert chances == pytest.approx([0, 25, 50, 75, 100])


def test_labels_begin_at_five_ten_and_fifteen_points():
    labels = [label_for(loss) for loss in (4.9, 5, 9.9, 10, 14.9, 15)]
    assert labels == [None, "inaccuracy", "inaccuracy", "mistake", "mistake", "blunder"]
    assert (accuracy([0, 0]), accuracy([20, 0]), accuracy([])) == (100, 50, None)


def survey_with(rules, plies, score_of):
    """Survey a random game, from scratch at each search. Also gives each search's ply and nodes."""
    lines, opinions, searches = list(random_game(rules, 5, plies + 1)), [], []

    def search(line, nodes, _width):
        searches.append((len(line.moves), nodes))
        moves = rules.parse_fen(line.fen).legal_moves
        unplayed = [move for move in moves if lines[-1].moves[len(line.moves) :][:1] != (move,)]
        return [Opinion(score_of(len(line.moves), nodes), ((unplayed or moves)[0],))]

    while not (survey := Survey(rules, lines, opinions)).is_done:
        assert 0 <= survey.progress <= 1
        survey.advance(search)
    return survey, searches


def test_only_a_suspect_gets_a_second_look_which_can_clear_it(rules):
    def score_of(ply, nodes):
        is_misled = ply == 4 and nodes < NODES_A_PLY[rules.name]
        first_leads_by = -900 * (is_misled or ply >= 11)
        return first_leads_by * (-1) ** ply

    survey, searches = survey_with(rules, 20, score_of)
    assert [ply for ply, _ in searches] == [*range(20, -1, -1), 11, 10, 5, 4]
    mistakes = [(ply, each.label) for ply, each in enumerate(grades(survey)) if each.label]
    assert mistakes == [(10, "blunder")]


@pytest.mark.parametrize("plies", [1, 80, 260])
def test_effort_is_bounded_however_wild_and_long_the_game(rules, plies):
    chance = random.Random(1)
    survey, searches = survey_with(rules, plies, lambda *_: chance.randint(-500, 500))
    assert len(grades(survey)) == plies
    assert sum(nodes for _, nodes in searches) <= NODES_A_PLY[rules.name] * min(plies + 1, 200)


def test_the_rules_score_a_game_that_is_over():
    stalemates = [(CHESS, "k7/8/1Q6/8/8/8/8/K7 b - - 0 1"), (XIANGQI, "3k5/R8/9/9/9/9/9/9/9/4K4 b")]
    chances = [
        CURVES[rules.name].chance(look(rules, line_of(rules, fen, ""), None, 0).score)
        for rules, fen in stalemates
    ]
    assert chances == pytest.approx([50, 0])


@pytest.mark.parametrize(
    ("rules", "opening", "better", "played", "why"),
    [
        (CHESS, "f2f3 e7e5", "e2e4", "g2g4 d8h4", Why("allowed-mate", moves=1)),
        (CHESS, "f2f3 e7e5 g2g4", "d8h4", "a7a6 e2e4", Why("missed-mate", moves=1)),
        (CHESS, "e2e4 e7e5", "g1f3 b8c6", "f1a6 b7a6 g1f3", Why("lost-piece", piece="b")),
        (
            CHESS,
            "e2e4 g8f6 d1f3 e7e6",
            "e4e5 f6d5",
            "f3f6 d8f6 g1f3",
            Why("lost-piece", piece="q", price="n"),
        ),
        (CHESS, "e2e4 e7e5 f1a6", "b7a6 g1f3", "h7h6 a6c4", Why("missed-piece", piece="b")),
        # An even trade, and a line that stops before the recapture, prove nothing.
        (CHESS, "e2e4 e7e5 f1b5 b8c6", "g1f3", "b5c6 d7c6 g1f3", Why("missed-win")),
        (CHESS, "e2e4 e7e5 g1f3 d7d6 f3g1 c8g4", "f2f3 g4e6", "g1f3 g4f3", Why("missed-win")),
        (
            XIANGQI,
            "",
            "h2e2 h9g7",
            "h2h6 a6a5 h6h5 a5a4 h5a5 a9a5 b0c2",
            Why("lost-piece", piece="c"),
        ),
    ],
)
def test_a_mistake_is_explained_only_by_what_its_lines_prove(rules, opening, better, played, why):
    move, *answer = played.split()
    for each in (better, played):
        line_of(rules, None, f"{opening} {each}")
    lines = lines_of(rules, line_of(rules, None, f"{opening} {move}"))[-2:]
    survey = Survey(rules, lines, [Opinion(900, tuple(better.split())), Opinion(0, tuple(answer))])
    assert explain(survey, 0).why == why


def test_a_promotion_is_not_called_the_loss_of_a_queen():
    line = line_of(CHESS, "7k/P7/8/8/8/8/7r/K7 b - - 0 1", "")
    assert prove(CHESS, line, ["h8g7", "a7a8q", "g7g6"]).gain is None


def test_captures_on_different_squares_are_not_called_a_trade():
    line = line_of(CHESS, "6k1/1b3ppp/8/6n1/7P/8/5P2/R5K1 w - - 0 1", "")
    gain = prove(CHESS, line, ["a1a8", "b7a8", "h4g5", "g7g6"]).gain
    assert (gain.piece, gain.price) == ("r", None)


@pytest.mark.parametrize(
    ("fen", "lost"),
    [
        ("r7/3P1ppk/7p/8/8/6P1/5P1P/3R2K1 w - - 0 1", -4),
        ("1r4k1/3P1pp1/7p/8/8/3B2P1/5P1P/3R2K1 w - - 0 1", 1),
    ],
)
def test_a_piece_that_is_taken_as_it_promotes_costs_a_pawn(fen, lost):
    assert left_hanging(CHESS, CHESS.parse_fen(fen), "d7d8q")[0] == lost


def test_a_piece_that_is_still_unknown_takes_nothing_back():
    line = line_of(JIEQI, None, ["d0e1C", "c9a7c", "c0e2B"])
    assert left_hanging(JIEQI, JIEQI.parse_fen(line.fen), "b7b0")[1] == "a0b0"
    for line in random_game(JIEQI, 1, 20):
        position = JIEQI.parse_fen(line.fen)
        for move in position.legal_moves:
            capture = left_hanging(JIEQI, position, move)[1]
            assert not capture or position.after(move).captured_by(capture) not in "Kk"
