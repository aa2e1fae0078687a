"""Keeps engines away from games that count: rated ones, and those of a tournament."""

from typing import Any

import sqlalchemy as sa

from game import openings
from game.catalog import games_like
from game.match.match import Match
from game.match.referee import SITTING
from game.rules import Refusal, Rules
from kyquan.accounts.users import User
from kyquan.play import store, timekeeper
from kyquan.play.store import StoredGame
from kyquan.play.tables import games

_COMMON_PLIES = 8  # until then, another game may well reach a position by itself


def refuse_player(user: User | None) -> None:
    """Someone who is playing such a game live gets no help at all. See also `slow_study`."""
    own = store.load_all(store.ALL_GAMES.where(store.unfinished_of(user.id))) if user else []
    if any(_counts(game) and _is_live(game.match) for game in own):
        raise Refusal("no-help-during-play")


def _is_live(match: Match) -> bool:
    """A tournament game that the bell cut short must not keep a pupil from homework for weeks."""
    has_lain_still = timekeeper.wall_time() - match.active_at >= SITTING
    is_binding = match.have_both_moved and (match.clock or match.terms.is_rated)
    is_adjourned = has_lain_still and not is_binding
    return not (match.terms.days or is_adjourned)


def refuse_game(game_id: str) -> None:
    if _counts(store.load(game_id)):
        raise Refusal("position-in-play")


def refuse_position(rules: Rules[Any], fen: str, *, was_played_to: bool = False) -> None:
    """Nobody gets help with a position that stands in such a game. Every search passes here."""
    if is_in_play(rules, fen, was_played_to=was_played_to):
        raise Refusal("position-in-play")


def is_in_play(rules: Rules[Any], fen: str, *, was_played_to: bool = False) -> bool:
    """`was_played_to` is for a game against the computer that began from the usual start."""
    if openings.sound_moves(rules.name, fen):
        return False
    placement, turn = fen.split()[:2]
    mirrored = "/".join(row[::-1] for row in placement.split("/"))
    standing = (f"{placement} {turn}", f"{mirrored} {turn}")
    candidates = store.ALL_GAMES.where(
        games.c.status == "playing",
        games.c.game.in_(games_like(rules.name)),
        games.c.plies > (_COMMON_PLIES if was_played_to else 0),
        games.c.first_id.is_not(None) & games.c.second_id.is_not(None),
        sa.or_(*map(games.c.match.contains, standing)),
    )
    return any(
        _counts(game) and game.match.line.fen.startswith(standing)
        for game in store.load_all(candidates)
    )


def _counts(game: StoredGame) -> bool:
    return game.match.status == "playing" and game.match.terms.is_serious
