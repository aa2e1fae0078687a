"""A rule, with a task on a small board. The learner is the first player, under the real rules."""

from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Any

from game.line import Line
from game.rules import Refusal, Rules, Side
from kyquan.analysis.positions import end_of, extended, playable
from kyquan.analysis.views import Reached
from kyquan.lessons.views import LessonProgress, Status


@dataclass(frozen=True)
class Lesson:
    name: str
    title: str
    text: str
    task: str
    fen: str
    # A solution, with the replies. "e7e8q|e7e8?" shows the first move, and accepts any that fits.
    moves: str
    piece: str = ""  # the kind that it is about
    # Squares whose pieces are to be captured by any route, while the other side stands still.
    prey: str = ""
    # A move that the task invites, and the code that the referee refuses it with.
    trap: tuple[str, str] | None = None
    is_guided: bool = False  # the next move is always shown


@dataclass(frozen=True)
class Course:
    summary: str
    lessons: tuple[Lesson, ...]
    closing: str  # what needs no board
    has_characters: bool = False  # on its pieces, which a learner may not be able to read


def attempt(rules: Rules[Any], lesson: Lesson, moves: Sequence[str]) -> LessonProgress:
    """Where the learner's moves lead. The steps are the last of those moves and its reply."""
    return (_hunt if lesson.prey else _follow)(rules, lesson, moves)


def _follow(rules: Rules[Any], lesson: Lesson, moves: Sequence[str]) -> LessonProgress:
    start = rules.parse_fen(lesson.fen)
    script, lines = lesson.moves.split(), [Line.starting_at(start)]
    status: Status = "open"
    if start.turn is Side.SECOND:
        lines = [extended(rules, lines[0], script.pop(0))]
    for move in moves:
        if status != "open":
            raise Refusal("game-over")
        lines = [extended(rules, lines[-1], _as_scripted(rules, lines[-1], move, script[0]))]
        if not any(fnmatchcase(move, rules.choice_in(each)) for each in script.pop(0).split("|")):
            status = "missed"
            continue
        if script:
            lines.append(extended(rules, lines[0], script.pop(0)))
        status = "open" if script else "done"
    hint = rules.choice_in(script[0].split("|")[0]) if status == "open" else None
    return LessonProgress([end_of(rules, line) for line in lines], status, hint, [])


def _as_scripted(rules: Rules[Any], line: Line, choice: str, wanted: str) -> str:
    """Nothing is left to chance: a covered piece is what the solution says, if it can be."""
    position = rules.parse_fen(line.fen)
    rules.check_choice(position, choice)
    letters = wanted.split("|", maxsplit=1)[0][4:]
    return max(rules.outcomes(position, choice), key=lambda move: move[4:] == letters)


def _hunt(rules: Rules[Any], lesson: Lesson, moves: Sequence[str]) -> LessonProgress:
    position, prey = rules.parse_fen(lesson.fen), lesson.prey.split()
    steps, is_stuck, solution = [("", position)], False, lesson.moves.split()
    # Another piece may move only if the solution has it step out of the way.
    movers = {lesson.piece, *(position.piece_on(move[:2]).lower() for move in solution[:1])}
    for move in moves:
        if is_stuck or not prey:
            raise Refusal("game-over")
        rules.check_move(position, move)
        mover = position.piece_on(move[:2]).lower()
        is_stuck = mover not in ({lesson.piece} if move[2:4] in prey else movers)
        position = position.after(move)
        steps, prey = [(move, position)], [square for square in prey if square != move[2:4]]
        if is_stuck or not prey:
            continue
        if not position.checked_square:
            position = position.passed()
            steps = [(move, position)]
        elif position.legal_moves:
            # A check must be answered, and the answer spoils as little as it can.
            spoils = {
                each: (bool(position.captured_by(each)), each[:2] in prey)
                for each in position.legal_moves
            }
            reply = min(spoils, key=spoils.__getitem__)
            position = position.after(reply)
            prey = [reply[2:4] if square == reply[:2] else square for square in prey]
            steps.append((reply, position))
        is_stuck = not position.legal_moves
    is_on_course = prey and list(moves) == solution[: len(moves)]
    return LessonProgress(
        steps=[Reached(move, playable(rules, None, "", at)) for move, at in steps],
        status="missed" if is_stuck else "open" if prey else "done",
        hint=solution[len(moves)] if is_on_course else None,
        prey=prey,
    )
