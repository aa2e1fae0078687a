"""Positions as the browser is sent them, since it knows no rules."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from game import openings
from game.catalog import GAMES
from game.rules import Position, Rules
from kyquan.web.wire import Wire
from kyquan.work import pool

LONG_GAME_PLIES = 100  # replaying more is work for the pool


class PositionView(Wire):
    fen: str
    check: str | None
    mate: bool
    opening: dict[str, str] | None  # by language
    captured: str | None
    written: dict[str, str] | None  # the move that led here, by notation


class Played(Wire):
    move: str | None
    position: PositionView


def position_view(
    rules: Rules[Any], before: Position | None, move: str, after: Position
) -> PositionView:
    return PositionView(
        fen=after.fen,
        check=after.checked_square,
        mate=bool(after.checked_square and not after.legal_moves),
        opening=openings.name_of(rules.name, after.fen),
        captured=before.captured_by(move) if before else None,
        written={name: rules.write_move(before, move, name) for name in rules.notations}
        if before
        else None,
    )


def steps(rules: Rules[Any], fen: str, moves: Sequence[str]) -> list[Played]:
    """Each of some legal moves, with the position after it."""
    if len(moves) > LONG_GAME_PLIES:
        return pool.run(_steps, rules.name, fen, moves)
    return _steps(rules.name, fen, moves)


def _steps(game: str, fen: str, moves: Sequence[str]) -> list[Played]:
    found = []
    for move in moves:
        found.append(Played(move, view := _view_after(game, fen, move)))
        fen = view.fen
    return found


@lru_cache(maxsize=4096)  # so that a crowd of spectators costs little more than one
def _view_after(game: str, fen: str, move: str) -> PositionView:
    rules = GAMES[game]
    before = rules.parse_fen(fen)
    return position_view(rules, before, move, before.after(move))
