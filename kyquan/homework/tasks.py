"""The kinds of task: what each is called, what it shows, and where it is done."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from flask_babel import gettext as _
from msgspec import Meta

from game.catalog import GAMES
from game.rules import Refusal
from kyquan.course import words
from kyquan.course.exercise import Exercise
from kyquan.course.syllabus import SYLLABUSES
from kyquan.lessons.lesson import Lesson
from kyquan.lessons.routes import COURSES
from kyquan.lessons.signals import Kind
from kyquan.puzzles import store as puzzles
from kyquan.puzzles.words import theme_names
from kyquan.web.wire import Wire

GAMES_SET = tuple(SYLLABUSES)
MOST_TASKS = 50  # in one assignment or worksheet
LEVELS = tuple(map(str, range(1, 11)))


class Task(Wire):
    kind: Kind
    # A puzzle's id, a lesson's name, a course's ref, an exercise's text, or the computer's level.
    ref: Annotated[str, Meta(max_length=600, pattern=r"^[ -~]+\Z")]
    theme: Annotated[str, Meta(max_length=40)] = ""  # that a puzzle was chosen for


class Problem(NamedTuple):
    """A task as it would stand on paper."""

    fen: str
    aim: str
    answer: Sequence[str] = ()  # none for a task that only makes sense on a screen


def check_game(game: str) -> None:
    if game not in GAMES_SET:
        raise Refusal("no-homework-in-game")


def checked_topics(game: str, task: Task) -> list[str]:
    """What a task counts towards in the totals. One that cannot be done is refused."""
    if task.theme and (task.kind != "puzzle" or task.theme not in theme_names(game)):
        raise Refusal("unknown-task")
    if task.kind == "position":
        Exercise.from_text(game, task.ref).check()
        return ["position:"]
    problem_of(game, task)
    if task.kind == "puzzle":
        return [f"puzzle:{theme}" for theme in _puzzle(game, task.ref).themes]
    return [f"{task.kind}:{task.ref.split('/')[0]}"]


def label(game: str, task: Task) -> str:
    """It gives no clue that the teacher did not."""
    if task.kind == "step":
        return f"{topic_name(game, 'step:' + task.ref.split('/')[0])} {task.ref.split('/')[1]}"
    return topic_name(game, f"{task.kind}:{task.theme if task.kind == 'puzzle' else task.ref}")


def topic_name(game: str, topic: str, themes: dict[str, str] | None = None) -> str:
    kind, name = topic.split(":", 1)
    match kind:
        case "puzzle":
            text = (themes or theme_names(game))[name] if name else _("Puzzle")
        case "step":
            text = _(SYLLABUSES[game].steps[name].title)
        case "lesson":
            text = _(lesson_called(game, name).title)
        case "game":
            text = _("Beat level %(level)s", level=name)
        case _:
            text = _("The teacher's position")
    return str(text)


def problem_of(game: str, task: Task) -> Problem:
    match task.kind:
        case "puzzle":
            puzzle = _puzzle(game, task.ref).puzzle
            aim = theme_names(game).get(f"mate-in-{puzzle.mate_in}") or _("Find the best move.")
            return Problem(puzzle.positions[0].fen, aim, puzzle.solution)
        case "lesson":
            lesson = lesson_called(game, task.ref)
            return Problem(GAMES[game].parse_fen(lesson.fen).fen, _(lesson.task))
        case "game" if task.ref in LEVELS:
            return Problem(GAMES[game].start_fen, _("Win a whole game against the computer."))
        case "step" if task.ref in SYLLABUSES[game].exercises:
            exercise = SYLLABUSES[game].exercises[task.ref]
        case "position":
            exercise = Exercise.from_text(game, task.ref)
        case _:
            raise Refusal("unknown-task")
    return Problem(exercise.line().fen, words.aim(exercise), exercise.solution)


def has_one_answer(kind: str, ref: str) -> bool:
    return kind == "puzzle" or (kind == "position" and ref.startswith("line;"))


def usual_page(game: str, task: Task, query: str = "") -> str | None:
    """Where anyone can do it. A teacher's position and a game have no such page."""
    pages = {
        "puzzle": f"/puzzles/{game}/{task.ref}{query}",
        "lesson": f"/rules/{game}{query}#{task.ref}-lesson",
        "step": f"/course/{game}/{task.ref}{query}",
    }
    return pages.get(task.kind)


def lesson_called(game: str, name: str) -> Lesson:
    lessons: tuple[Lesson, ...] = COURSES[game].lessons
    for lesson in lessons:
        if lesson.name == name:
            return lesson
    raise Refusal("unknown-task")


def _puzzle(game: str, puzzle_id: str) -> puzzles.StoredPuzzle:
    stored = puzzles.load(puzzle_id, None)
    if stored.puzzle.game != game:
        raise Refusal("puzzle-not-found")
    return stored
