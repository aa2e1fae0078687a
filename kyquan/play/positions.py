"""Positions as the browser is sent them, since it knows no rules."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import gevent

from game import openings
from game.catalog import GAMES
from game.rules import Position, Rules
from kyquan.payloads import Json

# A long game must not hold up the others, but on a busy server each pause is long.
_PLIES_AT_A_TIME = 16


def position_view(rules: Rules[Any], before: Position | None, move: str, after: Position) -> Json:
    return {
        "fen": after.fen,
        "check": after.checked_square,
        "mate": bool(after.checked_square and not after.legal_moves),
        "opening": openings.name_of(rules.name, after.fen),
        "captured": before and before.captured_by(move),
        "written": before
        and {name: rules.write_move(before, move, name) for name in rules.notations},
    }


def steps(rules: Rules[Any], fen: str, moves: Sequence[str]) -> list[Json]:
    """Each of some legal moves, with the position after it."""
    found = []
    for ply, move in enumerate(moves, 1):
        if ply % _PLIES_AT_A_TIME == 0:
            gevent.sleep(0)
        found.append({"move": move, "position": (view := _view_after(rules.name, fen, move))})
        fen = view["fen"]
    return found


@lru_cache(maxsize=4096)  # so that a crowd of spectators costs little more than one
def _view_after(game: str, fen: str, move: str) -> Json:
    rules = GAMES[game]
    before = rules.parse_fen(fen)
    return position_view(rules, before, move, before.after(move))
