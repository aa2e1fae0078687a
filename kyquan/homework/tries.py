"""What a pupil played in a task, for the teacher to step through."""

from game.catalog import GAMES
from kyquan.analysis.views import Reached
from kyquan.course.playing import replayed
from kyquan.db import database
from kyquan.homework import marking, store, tasks
from kyquan.homework.store import Assignment
from kyquan.homework.views import PupilWork, ShownTry
from kyquan.lessons.lesson import attempt


def of_pupil(assignment: Assignment, number: int, user_id: int) -> PupilWork:
    game, task = assignment.game, store.task_in(assignment, number)
    problem = tasks.problem_of(game, task)
    key = {"assignment_id": assignment.id, "user_id": user_id, "number": number}
    with database.read() as connection:
        tries = marking.tries_at(connection, key)

    def steps(moves: list[str]) -> list[Reached]:
        if task.kind != "lesson":
            return replayed(GAMES[game], problem.fen, moves)
        lesson = tasks.lesson_called(game, task.ref)
        turns = (attempt(GAMES[game], lesson, moves[: n + 1]) for n in range(len(moves)))
        return [step for turn in turns for step in turn.steps]

    shown = [
        ShownTry(each.what, each.at, steps(each.moves.split()), each.game_id) for each in tries
    ]
    answer = replayed(GAMES[game], problem.fen, problem.answer)
    return PupilWork(problem.fen, problem.aim, shown, answer)
