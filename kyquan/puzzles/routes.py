"""The list of ways to practise, the page for solving, and what that page asks."""

from collections.abc import Sequence
from typing import Annotated

from flask import Blueprint, Response, render_template, request
from msgspec import Meta, Struct

from game.catalog import VARIANTS
from game.rules import Refusal
from game.tactics.puzzle import MAX_PLIES, Verdict
from kyquan.accounts.sessions import caller
from kyquan.feature import publish
from kyquan.lessons.signals import Happening, Tried
from kyquan.play import positions, timekeeper
from kyquan.puzzles import choosing, personal, results, store, views
from kyquan.puzzles.results import Result
from kyquan.puzzles.store import StoredPuzzle
from kyquan.puzzles.views import PuzzleReply
from kyquan.puzzles.words import theme_names, title
from kyquan.web.i18n import local_date
from kyquan.web.payloads import Json, json_body
from kyquan.web.wire import reply

blueprint = Blueprint("puzzles", __name__)

_GAMES = [name for name, variant in VARIANTS.items() if variant.has_puzzles]
_GAME = f"<any({', '.join(_GAMES)}):game>"
_MISSED = "missed"  # asked for as if it were a theme
_MOST_MISSED_SHOWN = 6
_GRAPH_LENGTH = 100

PuzzleId = Annotated[str, Meta(pattern=r"^[a-z2-7]{12}\Z")]


class Choice(Struct):
    theme: str = store.ANY_THEME
    harder_by: Annotated[int, Meta(ge=-3000, le=3000)] = 0
    seen: Annotated[list[PuzzleId], Meta(max_length=200)] = []


class Progress(Struct):
    moves: Annotated[list[str], Meta(max_length=MAX_PLIES)] = []  # the solver's own, so far


@blueprint.get("/puzzles")
def home() -> str:
    return render_template("puzzles/home.html", boards={game: _overview(game) for game in _GAMES})


def _overview(game: str) -> Json:
    store.add_shipped(game)
    user, names = caller(), theme_names(game)
    daily = store.load(choosing.of_the_day(game, local_date(timekeeper.wall_time())), user)
    return {
        "title": title(game),
        "daily": daily,
        "daily_attempt": user and results.first_attempt(user, daily.id),
        "themes": {theme: names[theme] for theme in choosing.stocked_themes(game)},
        "rating": results.rating_of(user, game),
        "history": user and [row.rating for row in results.latest(user, game, _GRAPH_LENGTH)],
        "missed": user and personal.waiting(user, game, _MOST_MISSED_SHOWN),
    }


@blueprint.get(f"/puzzles/{_GAME}")
@blueprint.get(f"/puzzles/{_GAME}/<puzzle_id>")
def solve(game: str, puzzle_id: str | None = None) -> str:
    store.add_shipped(game)
    daily_id, names = (
        choosing.of_the_day(game, local_date(timekeeper.wall_time())),
        theme_names(game),
    )
    stored = _load(daily_id if puzzle_id == "daily" else puzzle_id) if puzzle_id else None
    if stored and stored.puzzle.game != game:
        raise Refusal("puzzle-not-found")
    return render_template(
        "puzzles/solve.html",
        game=game,
        heading=title(game),
        themes={theme: names[theme] for theme in choosing.stocked_themes(game)},
        theme=_MISSED if stored and stored.is_personal else request.args.get("theme"),
        page={
            "game": game,
            "daily_id": daily_id,
            "puzzle": stored and views.question(stored, caller()),
        },
    )


@blueprint.post(f"/api/puzzles/{_GAME}/next")
def next_puzzle(game: str) -> Response:
    store.add_shipped(game)
    choice, user, stored = json_body(Choice), caller(), None
    if choice.theme == _MISSED:
        stored = next(iter(personal.waiting(user, game, 1)), None) if user else None
    elif choice.theme in (store.ANY_THEME, *theme_names(game)):
        rating = results.rating_of(user, game).value + choice.harder_by
        if puzzle_id := choosing.near(game, choice.theme, rating, user, choice.seen):
            stored = store.load(puzzle_id, user)
    return reply(views.NextPuzzle(views.question(stored, user) if stored else None))


@blueprint.post("/api/puzzles/<puzzle_id>/move")
def move(puzzle_id: str) -> Response:
    stored, moves = _load(puzzle_id), json_body(Progress).moves
    if not moves:
        raise Refusal("malformed-move")
    puzzle, ply = stored.puzzle, 2 * (len(moves) - 1)
    if _is_astray(stored, moves[:-1]) or (verdict := puzzle.judge(moves)) is Verdict.WRONG:
        return reply(PuzzleReply(Verdict.WRONG, solver=_record(stored, "failed", moves)))
    position, rest = puzzle.positions[ply], puzzle.solution[ply:]
    if verdict is Verdict.RIGHT:
        steps, legal = (
            positions.steps(puzzle.rules, position.fen, rest[:2]),
            puzzle.positions[ply + 2].legal_moves,
        )
        return reply(PuzzleReply(verdict, steps, legal))
    steps = positions.steps(
        puzzle.rules, position.fen, rest if moves[-1] == rest[0] else moves[-1:]
    )
    solver = _record(stored, "solved", moves)
    return reply(PuzzleReply(verdict, steps, solver=solver, about=views.about(_load(puzzle_id))))


@blueprint.post("/api/puzzles/<puzzle_id>/hint")
def hint(puzzle_id: str) -> Response:
    stored = _load(puzzle_id)
    line, ply = stored.puzzle.solution, _ply_reached(stored)
    return reply(PuzzleReply(square=line[ply][:2], solver=_record(stored, "hinted", line[:ply:2])))


@blueprint.post("/api/puzzles/<puzzle_id>/solution")
def solution(puzzle_id: str) -> Response:
    stored = _load(puzzle_id)
    puzzle, ply = stored.puzzle, _ply_reached(stored)
    steps = positions.steps(puzzle.rules, puzzle.positions[ply].fen, puzzle.solution[ply:])
    solver = _record(stored, "gave-up", puzzle.solution[:ply:2])
    return reply(PuzzleReply(steps=steps, solver=solver, about=views.about(_load(puzzle_id))))


def _load(puzzle_id: str) -> StoredPuzzle:
    if not puzzle_id.isalnum():
        raise Refusal("puzzle-not-found")
    return store.load(puzzle_id, caller())


def _is_astray(stored: StoredPuzzle, moves: list[str]) -> bool:
    """Whether moves that a caller says they have made are not on the way to the solution."""
    return stored.puzzle.judge(moves) is not Verdict.RIGHT


def _ply_reached(stored: StoredPuzzle) -> int:
    """It goes by the number of moves alone, or else trying them here would cost nothing."""
    return min(2 * len(json_body(Progress).moves), len(stored.puzzle.solution) - 1)


def _record(stored: StoredPuzzle, what: Happening, moves: Sequence[str]) -> views.Solver | None:
    user, now = caller(), timekeeper.now()
    result = Result.FAILED if what == "gave-up" else Result(what)
    if stored.is_personal:
        personal.record(stored.id, is_solved=result is Result.SOLVED, now=now)
    elif user:
        results.record(user, stored.id, result, now)
        played = _with_replies(stored.puzzle.solution, moves)
        publish(Tried(user, stored.puzzle.game, "puzzle", stored.id, what, played))
    return views.solver(user, stored.puzzle.game)


def _with_replies(solution: Sequence[str], moves: Sequence[str]) -> list[str]:
    """Up to the first move that leaves the solution, which is as far as they have been judged."""
    for ply, own in zip(range(0, len(solution), 2), moves, strict=False):
        if own != solution[ply]:
            return [*solution[:ply], own]
    return list(solution[: 2 * len(moves)])
