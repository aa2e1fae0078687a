"""Plays an exercise out. The browser keeps the moves, signed, so it cannot choose the replies."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any, Literal

from flask import current_app, render_template
from itsdangerous import BadData, URLSafeSerializer
from msgspec import Meta, Struct

from game.line import Line
from game.rules import Refusal, Rules
from kyquan.analysis.positions import MoveText, end_of, extended
from kyquan.analysis.views import Reached
from kyquan.course import opponent, words
from kyquan.course.exercise import HOLD_MOVES, OPEN, Exercise
from kyquan.course.views import Playout
from kyquan.lessons.signals import Happening

Listener = Callable[[Happening, Sequence[str]], None]


class Turn(Struct):
    ask: Literal["move", "hint", "solution"] = "move"
    move: MoveText = ""
    token: Annotated[str, Meta(max_length=3000, pattern=r"^[-.\w]*\Z")] = ""  # none at the start


def page(exercise: Exercise, endpoint: str, **context: object) -> str:
    """`endpoint` is the path under /api that hands each `Turn` to `answer`."""
    data = {
        "game": exercise.game,
        "endpoint": endpoint,
        "start": end_of(exercise.rules, exercise.line()),
        "aim": words.aim(exercise),
        "hold": HOLD_MOVES if exercise.goal == "draw" else 0,
    }
    return render_template("course/playout.html", game=exercise.game, page=data, **context)


def answer(exercise: Exercise, turn: Turn, tell: Listener) -> Playout:
    signer = URLSafeSerializer(current_app.config["SECRET_KEY"], salt=exercise.text)
    try:
        line = exercise.line(tuple(signer.loads(turn.token).split()) if turn.token else ())
    except BadData as error:
        raise Refusal("stale-exercise") from error
    if turn.ask == "solution":
        tell("gave-up", line.moves)
        return Playout("", replayed(exercise.rules, exercise.fen, exercise.solution), "missed")
    if turn.ask == "hint":
        hint = exercise.known_move(line) or _advice(exercise, line)
        tell("hinted", line.moves)
        return Playout(turn.token, [], hint=hint)
    line, reached = _played(exercise, line, turn.move)
    if reached.status == "open":
        reached.token = signer.dumps(" ".join(line.moves))
    else:
        tell("solved" if reached.status == "done" else "failed", line.moves)
    return reached


def replayed(rules: Rules[Any], fen: str, moves: Sequence[str]) -> list[Reached]:
    line, steps = Line.starting_at(rules.parse_fen(fen)), []
    for move in moves:
        line = line.then(rules, move)
        steps.append(end_of(rules, line))
    return steps


def _advice(exercise: Exercise, line: Line) -> str:
    return opponent.best_line(exercise.game, line, opponent.ADVICE_NODES).moves[0]


def _played(exercise: Exercise, line: Line, move: str) -> tuple[Line, Playout]:
    rules = exercise.rules
    lines, is_slipping = [extended(rules, line, move)], False
    verdict = exercise.after_move(lines[0])
    if verdict is OPEN and exercise.goal == "line":
        lines.append(lines[0].then(rules, exercise.solution[len(lines[0].moves)]))
    elif verdict is OPEN:
        defence = opponent.best_line(exercise.game, lines[0], opponent.DEFENCE_NODES)
        lines.append(lines[0].then(rules, defence.moves[0]))
        verdict = exercise.after_reply(lines[1], defence)
        is_slipping = exercise.is_slipping(defence)
    steps = [end_of(rules, each) for each in lines]
    return lines[-1], Playout("", steps, verdict.status, verdict.miss, is_slipping=is_slipping)
