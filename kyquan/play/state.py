"""The state that clients are sent. It is the same for everyone in the room."""

from typing import Any

from game.match import referee
from game.match.match import Match
from game.rules import Outcome, Side
from kyquan.play.positions import position_view, steps
from kyquan.play.store import StoredGame

State = dict[str, Any]


def build(game: StoredGame, now: int, *, with_history: bool = False) -> State:
    match, rules, line = game.match, game.rules, game.match.line
    position = rules.parse_fen(line.fen)
    before = rules.parse_fen(line.recent[-2].fen) if line.moves else None
    warning = match.warning
    state = summary(game) | {
        "version": match.version,
        "step": match.step,
        "start_fen": line.start_fen,
        "moves": line.moves,
        "legal": () if match.outcome else position.legal_moves,
        "position": position_view(rules, before, line.recent[-1].move, position),
        "warning": _outcome(warning.outcome if warning else None),
        "warning_target": {"piece": warning.piece, "square": warning.square}
        if warning and warning.piece
        else None,
        "times": _times(match, now),
        "offers": [{"what": each.what, "by": each.by} for each in match.offers if each.is_open],
        "rematch_asked_by": [each.by for each in match.offers if each.what == "rematch"],
        "faults": {side: match.faults[side] for side in Side},
        "points": {side: match.points[side] for side in Side},
        "claim_after_ms": referee.claim_delay(match),
        "rematch_id": game.rematch_id,
    }
    if with_history:
        start = position_view(rules, None, "", rules.parse_fen(line.start_fen))
        later = steps(rules, line.start_fen, line.moves)
        state["history"] = [start, *(step["position"] for step in later)]
    return state


def summary(game: StoredGame) -> State:
    """The part of the state that a list of games shows."""
    match, terms = game.match, game.match.terms
    return {
        "id": game.id,
        "game": game.rules.name,
        "status": match.status,
        "fen": match.line.fen,
        "turn": match.turn,
        "plies": len(match.line.moves),
        "outcome": _outcome(match.outcome),
        "seats": {side: _seat(game, side) for side in Side},
        "clock": _time_control(match),
        "rated": terms.is_rated,
        "strict": terms.is_strict,
        "handicap": terms.handicap and {"name": terms.handicap.name, "giver": terms.handicap.giver},
        "from_position": not terms.handicap and match.line.start_fen != game.rules.start_fen,
        "public": game.is_public,
        "quick": game.is_quick,
        "tournament_id": terms.tournament_id,
        "created_at": game.created_at,
    }


def _outcome(outcome: Outcome | None) -> State | None:
    return {"result": outcome.result, "reason": outcome.reason} if outcome else None


def _seat(game: StoredGame, side: Side) -> State | None:
    seat, player = game.match.seats[side], game.players[side]
    if seat is None:
        return None
    return {
        "user_id": seat.user_id,
        "name": player and player.name,
        "guest": bool(player and player.is_guest),
        "level": seat.level,
        "rating": seat.rating,
        "provisional": seat.is_provisional,
        "rating_change": seat.rating_change,
    }


def _time_control(match: Match) -> State | None:
    if match.clock is None:
        return None
    control = match.clock.control
    return {
        "initial": {side: control.initial[side] / 1000 for side in Side},
        "increment": control.increment / 1000,
        "move_cap": control.move_cap and control.move_cap / 1000,
    }


def _times(match: Match, now: int) -> State | None:
    if (clock := match.clock) is None:
        return None
    return {
        "left_ms": {side: clock.left[side] for side in Side},  # as the turn began
        "elapsed_ms": clock.elapsed(now),
        "running": clock.turn_began is not None,
    }
