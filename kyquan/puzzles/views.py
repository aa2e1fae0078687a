"""What the browser is told. It hears a move of the solution only once that has been played."""

from collections.abc import Sequence

from msgspec import UNSET, UnsetType

from game.rules import Side
from game.tactics.puzzle import Verdict
from kyquan.accounts.sessions import caller
from kyquan.accounts.users import User
from kyquan.archive import store as records
from kyquan.play.positions import Played, position_view, steps
from kyquan.puzzles import results
from kyquan.puzzles.store import StoredPuzzle
from kyquan.puzzles.words import theme_names
from kyquan.web.wire import Wire

_RECENT = 10


class Attempted(Wire):
    id: str
    result: results.Result
    change: int


class Solver(Wire):
    rating: int
    provisional: bool
    recent: list[Attempted]


class Question(Wire):
    id: str
    side: Side
    mate_in: int  # 0 if the solver is not told of a mate
    steps: list[Played]  # a position, and perhaps the opponent's move from it
    legal: Sequence[str]
    is_rated: bool
    solver: Solver | None


class NextPuzzle(Wire):
    puzzle: Question | None


class About(Wire):
    """What would be a clue until the puzzle is over."""

    themes: dict[str, str]
    rating: int
    plays: int
    game_id: str | None
    record_id: int | None  # while its solver can still read that
    ply: int | None  # how many moves of that game had been played


class PuzzleReply(Wire):
    """To a move, or to asking for a hint or the solution."""

    verdict: Verdict | UnsetType = UNSET
    steps: list[Played] | UnsetType = UNSET
    legal: Sequence[str] | UnsetType = UNSET
    square: str | UnsetType = UNSET
    solver: Solver | UnsetType | None = UNSET
    about: About | UnsetType = UNSET


def question(stored: StoredPuzzle, user: User | None) -> Question:
    puzzle = stored.puzzle
    given, start = puzzle.rules.parse_fen(puzzle.fen), puzzle.positions[0]
    first = Played(None, position_view(puzzle.rules, None, "", given))
    return Question(
        id=stored.id,
        side=start.turn,
        mate_in=0 if puzzle.is_first_move_enough else puzzle.mate_in,
        steps=[first, *steps(puzzle.rules, puzzle.fen, puzzle.lead_in.split())],
        legal=start.legal_moves,
        is_rated=bool(
            user and not stored.is_personal and not results.first_attempt(user, stored.id)
        ),
        solver=solver(user, puzzle.game),
    )


def about(stored: StoredPuzzle) -> About:
    names = theme_names(stored.puzzle.game)
    themes = {theme: names[theme] for theme in stored.themes}
    is_there = stored.record_id and records.may_read(caller(), stored.record_id)
    record_id = stored.record_id if is_there else None
    return About(themes, stored.rating, stored.plays, stored.game_id, record_id, stored.ply)


def solver(user: User | None, game: str) -> Solver | None:
    if user is None:
        return None
    rating, latest = results.rating_of(user, game), results.latest(user, game, _RECENT)
    recent = [Attempted(row.puzzle_id, row.result, row.change) for row in latest]
    return Solver(round(rating.value), rating.is_provisional, recent)
