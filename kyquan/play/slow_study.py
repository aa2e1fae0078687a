"""A rated slow game lasts weeks, so its players keep the engine for all but that game."""

import re
from collections.abc import Sequence

from game import openings
from game.catalog import games_like
from game.line import Line
from game.rules import Refusal
from kyquan.accounts.users import User
from kyquan.play import store
from kyquan.play.tables import games

_NEAR_SQUARES = 4  # as many as a move and its reply change


def refuse_near(user: User | None, asked: Line, game: str) -> None:
    """Refuse a line that comes close to where one of the user's rated slow games stands."""
    refuse_near_any(user, [asked], game)


def refuse_near_any(user: User | None, asked: Sequence[Line], game: str) -> None:
    if user is None or all(openings.sound_moves(game, each.fen) for each in asked):
        return
    query = store.ALL_GAMES.where(
        store.unfinished_of(user.id),
        games.c.game.in_(games_like(game)),
        games.c.is_rated,
        games.c.days.is_not(None),
    )
    lines = [each.match.line for each in store.load_all(query) if each.match.have_both_moved]
    for each in asked if lines else ():
        if not openings.sound_moves(game, each.fen):
            _refuse_near(lines, each, game)


def _refuse_near(lines: Sequence[Line], asked: Line, game: str) -> None:
    reached = _squares(asked.fen)
    passed = {_squares(fen) for fen in (asked.start_fen, *(each.fen for each in asked.recent))}
    for line in lines:
        if openings.sound_moves(game, line.fen):
            continue  # anybody's study passes through a book position
        standing = _squares(line.fen)
        for board in (standing, "/".join(row[::-1] for row in standing.split("/"))):
            if board in passed or sum(map(str.__ne__, board, reached)) <= _NEAR_SQUARES:
                raise Refusal("own-slow-game")


def _squares(fen: str) -> str:
    """The placement, with one character for each square."""
    return re.sub(r"\d", lambda empty: "." * int(empty[0]), fen.split(maxsplit=1)[0])
