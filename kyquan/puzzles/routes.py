"""The list of ways to practise, the page for solving, and what that page asks."""

from datetime import date
from typing import Annotated

from flask import Blueprint, render_template, request
from msgspec import Meta, Struct

from game.catalog import GAMES
from game.rules import Refusal
from game.tactics.puzzle import MAX_PLIES, Verdict
from kyquan.accounts.sessions import caller
from kyquan.payloads import Json, json_body
from kyquan.play import positions, timekeeper
from kyquan.puzzles import choosing, personal, refusals, results, store, views
from kyquan.puzzles.results import Result
from kyquan.puzzles.store import StoredPuzzle
from kyquan.puzzles.words import theme_names, title

blueprint = Blueprint("puzzles", __name__)
refusals.register()

_GAME = f"<any({', '.join(GAMES)}):game>"
_MISSED = "missed"  # asked for as if it were a theme
_MOST_MISSED_SHOWN = 6
_GRAPH_LENGTH = 100

PuzzleId = Annotated[str, Meta(pattern=r"^[a-z2-7]{12}\Z")]


class Wish(Struct):
    theme: str = store.ANY_THEME
    harder_by: Annotated[int, Meta(ge=-3000, le=3000)] = 0
    seen: Annotated[list[PuzzleId], Meta(max_length=200)] = []


class Progress(Struct):
    moves: Annotated[list[str], Meta(max_length=MAX_PLIES)] = []  # the solver's own, so far


@blueprint.get("/puzzles")
def home() -> str:
    return render_template("puzzles/home.html", boards={game: _overview(game) for game in GAMES})


def _overview(game: str) -> Json:
    store.add_shipped(game)
    user, names = caller(), theme_names(game)
    daily = store.load(choosing.of_the_day(game, date.today()), user)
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
    daily_id, names = choosing.of_the_day(game, date.today()), theme_names(game)
    stored = _load(daily_id if puzzle_id == "daily" else puzzle_id) if puzzle_id else None
    if stored and stored.puzzle.game != game:
        raise Refusal("puzzle-not-found")
    return render_template(
        "puzzles/solve.html",
        game=game,
        heading=title(game),
        themes={theme: names[theme] for theme in choosing.stocked_themes(game)},
        theme=_MISSED if stored and stored.game_id else request.args.get("theme"),
        page={
            "game": game,
            "daily_id": daily_id,
            "puzzle": stored and views.question(stored, caller()),
        },
    )


@blueprint.post(f"/api/puzzles/{_GAME}/next")
def next_puzzle(game: str) -> Json:
    store.add_shipped(game)
    wish, user, stored = json_body(Wish), caller(), None
    if wish.theme == _MISSED:
        stored = next(iter(personal.waiting(user, game, 1)), None) if user else None
    elif wish.theme in (store.ANY_THEME, *theme_names(game)):
        rating = results.rating_of(user, game).value + wish.harder_by
        if puzzle_id := choosing.near(game, wish.theme, rating, user, wish.seen):
            stored = store.load(puzzle_id, user)
    return {"puzzle": stored and views.question(stored, user)}


@blueprint.post("/api/puzzles/<puzzle_id>/move")
def move(puzzle_id: str) -> Json:
    stored, moves = _load(puzzle_id), json_body(Progress).moves
    if not moves:
        raise Refusal("malformed-move")
    puzzle, ply = stored.puzzle, 2 * (len(moves) - 1)
    if _is_astray(stored, moves[:-1]) or (verdict := puzzle.judge(moves)) is Verdict.WRONG:
        return {"verdict": Verdict.WRONG} | _record(stored, Result.FAILED)
    position, rest = puzzle.positions[ply], puzzle.solution[ply:]
    if verdict is Verdict.RIGHT:
        steps, legal = (
            positions.steps(puzzle.rules, position.fen, rest[:2]),
            puzzle.positions[ply + 2].legal_moves,
        )
        return {"verdict": verdict, "steps": steps, "legal": legal}
    steps = positions.steps(
        puzzle.rules, position.fen, rest if moves[-1] == rest[0] else moves[-1:]
    )
    reply = {"verdict": verdict, "steps": steps} | _record(stored, Result.SOLVED)
    return reply | {"about": views.about(_load(puzzle_id))}


@blueprint.post("/api/puzzles/<puzzle_id>/hint")
def hint(puzzle_id: str) -> Json:
    stored = _load(puzzle_id)
    square = stored.puzzle.solution[_ply_reached(stored)][:2]
    return {"square": square} | _record(stored, Result.HINTED)


@blueprint.post("/api/puzzles/<puzzle_id>/solution")
def solution(puzzle_id: str) -> Json:
    stored = _load(puzzle_id)
    puzzle, ply = stored.puzzle, _ply_reached(stored)
    steps = positions.steps(puzzle.rules, puzzle.positions[ply].fen, puzzle.solution[ply:])
    return (
        {"steps": steps} | _record(stored, Result.FAILED) | {"about": views.about(_load(puzzle_id))}
    )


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


def _record(stored: StoredPuzzle, result: Result) -> Json:
    user, now = caller(), timekeeper.now()
    if stored.game_id:
        personal.record(stored.id, is_solved=result is Result.SOLVED, now=now)
    elif user:
        results.record(user, stored.id, result, now)
    return {"solver": views.solver(user, stored.puzzle.game)}
