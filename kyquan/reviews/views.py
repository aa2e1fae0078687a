"""What clients are sent of a review."""

from collections.abc import Sequence

import gevent

from game.grading.chances import accuracy
from game.grading.grades import explain, grades
from game.grading.survey import Survey
from game.rules import Side
from kyquan.payloads import Json
from kyquan.play import positions
from kyquan.play.store import StoredGame
from kyquan.reviews import store


def report(game: StoredGame, review: store.Review) -> Json:
    if not review.is_done:
        ahead = store.count_ahead(review, game.rules.name)
        return {"done": False, "percent": review.percent, "ahead": ahead, "moves": []}
    survey = review.survey(game)
    graded = grades(survey)
    moves = [
        {"label": each.label, "best": each.best, "side": each.side, "loss": round(each.loss, 1)}
        | (_fault(survey, ply, each.best) if each.label else {})
        for ply, each in enumerate(graded)
    ]
    chances = [(graded[0].side, graded[0].before), *((each.side, each.after) for each in graded)]
    return {
        "done": True,
        "percent": 100,
        "moves": moves,
        "chances": [round(own if side is Side.FIRST else 100 - own, 1) for side, own in chances],
        "accuracy": {
            side: accuracy([each.loss for each in graded if each.side is side]) for side in Side
        },
    }


def _fault(survey: Survey, ply: int, best: str) -> Json:
    gevent.sleep(0)  # a long game may have hundreds
    why = explain(survey, ply).why
    written = steps(survey, ply, [best])[0]["position"]["written"]
    return {"best_written": written, "why": why and why._asdict()}


def lines(survey: Survey, ply: int) -> Json:
    """A fault's two lines, and the moves that could be tried in its place."""
    better, played, _ = explain(survey, ply)
    return {
        "better": steps(survey, ply, better),
        "played": steps(survey, ply, played),
        "legal": survey.rules.parse_fen(survey.lines[ply].fen).legal_moves,
    }


def steps(survey: Survey, ply: int, moves: Sequence[str]) -> list[Json]:
    return positions.steps(survey.rules, survey.lines[ply].fen, moves)
