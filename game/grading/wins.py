"""The missed wins that are clear enough to be set as puzzles."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from game.catalog import VARIANTS
from game.grading.chances import CURVES
from game.grading.grades import grades
from game.grading.survey import NODES_A_PLY, Opinion, Search, Survey
from game.line import Line
from game.rules import Outcome, Rules, Side

_MOST_TRIED = 3  # in one game
_MOST_ANSWERS = 3
_MOST_PLIES = 5
_WINS, _CLEAR_GAP = 78, 12  # in points of winning chance


class ClearWin(NamedTuple):
    ply: int
    side: Side
    solution: tuple[str, ...]  # it ends with the winner's move
    also_good: tuple[str, ...]


def clear_wins(survey: Survey, sides: set[Side], search: Search) -> Iterator[ClearWin]:
    """Of the wins that these sides missed, the costliest."""
    if not VARIANTS[survey.rules.name].has_puzzles:
        return
    missed = [
        (graded.loss, ply, graded)
        for ply, graded in enumerate(grades(survey))
        if graded.misses_win and graded.side in sides
    ]
    for _, ply, graded in sorted(missed, reverse=True)[:_MOST_TRIED]:
        line = survey.lines[ply]
        answers = _answers(survey.rules, line, search, _MOST_ANSWERS)
        firsts = [answer.moves[0] for answer in answers]
        if graded.best in firsts and graded.move not in firsts:
            solution = _forced(survey.rules, line, answers[0], search)
            yield ClearWin(ply, graded.side, solution, tuple(firsts[1:]))


def _answers(rules: Rules[Any], line: Line, search: Search, most: int) -> list[Opinion]:
    """The winning moves, if there are no more than `most` and every other is clearly worse."""
    chance = CURVES[rules.name].chance
    found = search(line, NODES_A_PLY[rules.name], most + 1)
    best = chance(found[0].score)
    answers = [each for each in found if best - chance(each.score) < _CLEAR_GAP]
    return answers if best >= _WINS and len(answers) <= most else []


def _forced(rules: Rules[Any], line: Line, answer: Opinion, search: Search) -> tuple[str, ...]:
    """Follow a winning line for as long as each of the winner's moves is the only one."""
    solution = answer.moves[:1]
    while len(solution) < _MOST_PLIES and len(answer.moves) > 2:
        move, reply = answer.moves[:2]
        line = line.then(rules, move).then(rules, reply)
        is_over = isinstance(rules.judge(line.recent), Outcome)
        if is_over or not (answers := _answers(rules, line, search, 1)):
            break
        answer = answers[0]
        solution += (reply, answer.moves[0])
    return solution
