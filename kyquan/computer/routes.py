"""Whether the computer is ready, and hints."""

from typing import Any

import gevent
from flask import Blueprint

from game.catalog import GAMES
from game.rules import Refusal
from kyquan import rate_limits
from kyquan.accounts.sessions import signed_in_caller
from kyquan.computer.pool import engine_pool
from kyquan.play import store

blueprint = Blueprint("computer", __name__)

_HINT_LEVEL, _HINT_MS = 10, 200


@blueprint.get("/api/computer")
def readiness() -> dict[str, Any]:
    return {"ready": {game: engine_pool().is_ready(game) for game in GAMES}}


@blueprint.post("/api/games/<game_id>/hint")
def hint(game_id: str) -> dict[str, Any]:
    user, game, pool = signed_in_caller(), store.load(game_id), engine_pool()
    match, name = game.match, game.rules.name
    if match.outcome or not match.computer_side or match.user_id(match.turn) != user.id:
        raise Refusal("no-hint")
    rate_limits.spend("hint", user.id)
    for _ in range(60):
        if engine := pool.take(name):
            with pool.using(name, engine):
                thought = engine.think(match.line, _HINT_LEVEL, _HINT_MS, is_varied=False)
                return {"step": match.step, "move": thought.move}
        gevent.sleep(0.05)
    raise Refusal("computer-unavailable")
