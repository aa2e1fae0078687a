"""Whether the computer is ready, which level to try, and hints."""

from flask import Blueprint, Response, request
from msgspec import UNSET

from game.catalog import variant_called
from game.rules import Refusal
from kyquan.accounts.sessions import caller, signed_in_caller
from kyquan.computer import levels, service, turns
from kyquan.computer.signals import HintGiven
from kyquan.computer.views import Hint, Hold, Readiness
from kyquan.feature import publish
from kyquan.play import fair_play, slow_study, store
from kyquan.services import services
from kyquan.web import rate_limits
from kyquan.web.wire import reply

blueprint = Blueprint("computer", __name__)


@blueprint.get("/api/computer")
def readiness() -> Response:
    """Whoever asks is waiting, so this starts the engine of `game`, or with none each in turn."""
    scheduler, game = services().scheduler, request.args.get("game")
    pool = scheduler.pool
    programs = [pool.program(variant_called(game).name)] if game else list(pool.ours.values())
    if not services().settings.runs_engine_work:
        return reply(Readiness({each.game: True for each in programs}))
    if game:
        pool.want(programs[0])
    else:
        scheduler.are_all_awaited = True
    states = [each.state for each in programs]
    ready = {each.game: each.status in ("running", "resting") for each in states}
    return reply(
        Readiness(ready, {each.game: each.cause for each in states if each.cause} or UNSET)
    )


@blueprint.get("/api/computer/level")
def suggested_level() -> Response:
    user, game = caller(), variant_called(request.args.get("game", "")).name
    return reply(levels.suggestion_for(user.id, game) if user else levels.suggest([]))


@blueprint.get("/api/games/<game_id>/computer")
def hold(game_id: str) -> Response:
    game = store.load(game_id)
    is_due = game.match.status == "playing" and game.match.computer_side is game.match.turn
    return reply(Hold(is_due and turns.is_held(game)))


@blueprint.post("/api/games/<game_id>/hint")
def hint(game_id: str) -> Response:
    user, game = signed_in_caller(), store.load(game_id)
    match, name = game.match, game.rules.name
    if match.outcome or not match.computer_side or match.user_id(match.turn) != user.id:
        raise Refusal("no-hint")
    rate_limits.spend("hint", user.id)
    fair_play.refuse_player(user)
    slow_study.refuse_near(user, match.line, name)
    result = service.best_move(name, game.variant.known_to(match.turn, match.line), is_play=True)
    publish(HintGiven(user, game))
    return reply(Hint(match.step, result.move))
