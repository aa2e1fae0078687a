"""What the browser is told. It hears a move of the solution only once that has been played."""

from kyquan.accounts.users import User
from kyquan.payloads import Json
from kyquan.play.positions import position_view, steps
from kyquan.puzzles import results
from kyquan.puzzles.store import StoredPuzzle
from kyquan.puzzles.words import theme_names

_RECENT = 10


def question(stored: StoredPuzzle, user: User | None) -> Json:
    puzzle = stored.puzzle
    given, start = puzzle.rules.parse_fen(puzzle.fen), puzzle.positions[0]
    first = {"move": None, "position": position_view(puzzle.rules, None, "", given)}
    is_rated = user and not stored.game_id and not results.first_attempt(user, stored.id)
    return {
        "id": stored.id,
        "side": start.turn,
        "mate_in": 0 if puzzle.is_first_move_enough else puzzle.mate_in,
        "steps": [first, *steps(puzzle.rules, puzzle.fen, puzzle.lead_in.split())],
        "legal": start.legal_moves,
        "is_rated": bool(is_rated),
        "solver": solver(user, puzzle.game),
    }


def about(stored: StoredPuzzle) -> Json:
    """What would be a clue until the puzzle is over."""
    names = theme_names(stored.puzzle.game)
    return {
        "themes": {theme: names[theme] for theme in stored.themes},
        "rating": stored.rating,
        "plays": stored.plays,
        "game_id": stored.game_id,
        "ply": stored.ply,
    }


def solver(user: User | None, game: str) -> Json | None:
    if user is None:
        return None
    rating = results.rating_of(user, game)
    return {
        "rating": round(rating.value),
        "provisional": rating.is_provisional,
        "recent": [
            {"id": row.puzzle_id, "result": row.result, "change": row.change}
            for row in results.latest(user, game, _RECENT)
        ],
    }
