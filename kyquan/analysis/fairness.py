"""Keeps the engine away from games that count, even for someone who has not signed in."""

from typing import Any

from game import openings
from game.rules import Refusal, Rules
from kyquan.play import store
from kyquan.play.store import StoredGame
from kyquan.play.tables import games

_COMMON_PLIES = 8  # until then, a position is as likely to be somebody's own study


def refuse_position_in_play(rules: Rules[Any], fen: str, game_id: str | None) -> None:
    """Refuse a board opened from such a game, and the position that stands in one now."""
    if game_id and _counts(store.load(game_id)):
        raise Refusal("position-in-play")
    if openings.sound_moves(rules.name, fen):
        return
    standing = " ".join(fen.split()[:2])
    candidates = store.ALL_GAMES.where(
        games.c.status == "playing",
        games.c.game == rules.name,
        games.c.plies > _COMMON_PLIES,
        games.c.match.contains(standing),
    )
    for game in store.load_all(candidates):
        if _counts(game) and game.match.line.fen.startswith(standing):
            raise Refusal("position-in-play")


def _counts(game: StoredGame) -> bool:
    return game.match.status == "playing" and game.match.terms.is_serious
