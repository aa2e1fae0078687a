"""Whether the computer is ready, and hints."""

from typing import Any

from flask import Blueprint

from game.catalog import GAMES
from game.rules import Refusal
from kyquan import rate_limits
from kyquan.accounts.sessions import signed_in_caller
from kyquan.computer.pool import engine_pool
from kyquan.play import store
from kyquan.play.fair_play import refuse_help_during_play
from kyquan.settings import current_settings

blueprint = Blueprint("computer", __name__)

_HINT_LEVEL, _HINT_MS = 10, 200


@blueprint.get("/api/computer")
def readiness() -> dict[str, Any]:
    is_elsewhere = not current_settings().runs_engine_work
    return {"ready": {game: is_elsewhere or engine_pool().is_ready(game) for game in GAMES}}


@blueprint.post("/api/games/<game_id>/hint")
def hint(game_id: str) -> dict[str, Any]:
    user, game, pool = signed_in_caller(), store.load(game_id), engine_pool()
    match, name = game.match, game.rules.name
    if match.outcome or not match.computer_side or match.user_id(match.turn) != user.id:
        raise Refusal("no-hint")
    rate_limits.spend("hint", user.id)
    refuse_help_during_play(user)
    with pool.borrowed(name, patience_seconds=3) as engine:
        thought = engine.think(match.line, _HINT_LEVEL, _HINT_MS, is_varied=False)
    return {"step": match.step, "move": thought.move}
