"""The computer's turns: claimed from their rows, searched, and put to the referee like any move."""

import random
import time
from contextlib import suppress

import gevent
import sqlalchemy as sa
from flask import current_app
from msgspec import structs

from game import openings
from game.match import referee
from game.match.commands import Accept, Command, Decline, Move
from game.match.match import Match
from game.rules import IllegalMove, Refusal, Side
from kyquan import database, loops
from kyquan.computer.pool import engine_pool
from kyquan.computer.process import EngineFailure, EngineProcess
from kyquan.play import service, store, timekeeper
from kyquan.play.store import StoredGame
from kyquan.play.tables import games

LEASE_MS = 8000  # longer than the longest search and the wait for a hung engine
_THINK_MS = 2000
_SHORTEST_REPLY_MS = 500  # an instant reply feels like a machine's, and is easy to miss
_DRAW_JUDGE_LEVEL = 9
_UNLIMITED_LEVEL = 10  # the others stop after a few hundredths of a second
_SHORT_MS = 200
_IS_DUE = games.c.computer_due_at <= sa.bindparam("now")
_DUE, _CLAIM = store.ALL_GAMES.where(_IS_DUE), store.IF_UNCHANGED.where(_IS_DUE)


def dispatch() -> None:
    """Give each waiting turn to an idle engine. Whoever was served longest ago comes first."""
    pool, now = engine_pool(), timekeeper.now()
    served_at: dict[int | None, int] = current_app.extensions.get("served_at", {})
    due = store.load_all(_DUE, now=now)
    served_at = {_opponent(game): served_at.get(_opponent(game), 0) for game in due}
    current_app.extensions["served_at"] = served_at
    for game in sorted(due, key=lambda each: (served_at[_opponent(each)], each.match.active_at)):
        side = game.match.computer_side
        if side is None or not ((seat := game.match.seats[side]) and seat.level):
            continue
        is_long = (
            seat.level == _UNLIMITED_LEVEL and thinking_time(game.match, side, now) > _SHORT_MS
        )
        if engine := pool.take(game.rules.name, is_long=is_long):
            loops.spawn(_take_turn, engine, game, side, seat.level, now)
            served_at[_opponent(game)] = now


def _opponent(game: StoredGame) -> int | None:
    return game.match.user_id(Side.FIRST) or game.match.user_id(Side.SECOND)


def _take_turn(engine: EngineProcess, game: StoredGame, side: Side, level: int, now: int) -> None:
    began, command = time.monotonic(), None
    with engine_pool().using(game.rules.name, engine):
        if not _claim(game, now):
            return
        command = _decide(engine, game, side, level, now)
    if command is None:
        _release(game.id)
        return
    pause = min(_SHORTEST_REPLY_MS, thinking_time(game.match, side, now) / 2) / 1000
    gevent.sleep(max(pause - (time.monotonic() - began), 0))
    if isinstance(command, Move):  # the wait for an engine counts as lag
        command = structs.replace(command, think_ms=round(1000 * (time.monotonic() - began)))
    _submit(game, side, command, timekeeper.now())


def _submit(game: StoredGame, side: Side, command: Command, now: int) -> None:
    def apply(current: StoredGame) -> Match:
        if current.match.step != game.match.step:
            raise Refusal("stale-move")  # so is an answer to a draw offer
        return referee.apply(current.rules, current.match, side, command, now)

    with suppress(Refusal):  # the game went on without it: a takeback, a resignation or a flag
        service.change(game.id, apply, now)


def _claim(game: StoredGame, now: int) -> bool:
    seen = {"game_id": game.id, "loaded_version": game.match.version, "now": now}
    return database.update_row(_CLAIM, seen | {"computer_due_at": now + LEASE_MS})


def _release(game_id: str) -> None:
    """Let another engine try soon, rather than when the lease lapses."""
    release = games.update().where(games.c.id == game_id, games.c.computer_due_at > 0)
    retry_at = timekeeper.now() + 500
    with database.write() as connection:
        connection.execute(release, {"computer_due_at": retry_at})


def _decide(engine: EngineProcess, game: StoredGame, side: Side, level: int, now: int) -> Command:
    match = game.match
    milliseconds = thinking_time(match, side, now)
    if match.open_offer("draw", side.other):
        score = engine.think(match.line, _DRAW_JUDGE_LEVEL, milliseconds, is_varied=False).score
        own_score = score if match.turn is side else -score
        return Accept("draw") if wants_draw(own_score, len(match.line.moves)) else Decline("draw")
    # A stronger level knows more theory.
    if len(match.line.moves) < 2 + level and (
        book := openings.sound_moves(game.rules.name, match.line.fen)
    ):
        return Move(match.step, random.choice(book))
    is_usual_start = match.line.start_fen == game.rules.start_fen or bool(match.terms.handicap)
    move = engine.think(match.line, level, milliseconds, is_varied=is_usual_start).move
    try:
        game.rules.check_move(game.rules.parse_fen(match.line.fen), move)
    except IllegalMove as refusal:
        raise EngineFailure(f"it played {move!r}: {refusal.code}") from refusal
    return Move(match.step, move)


def thinking_time(match: Match, side: Side, now: int) -> int:
    """The most milliseconds to spend: a small share of the clock, so the flag is never near."""
    if (clock := match.clock) is None:
        return _THINK_MS
    elapsed = clock.elapsed(now) if match.turn is side else 0
    share = (clock.left[side] - elapsed) // 40 + clock.control.increment // 2
    return max(min(share, (clock.budget(side) - elapsed) // 4, _THINK_MS), 1)


def wants_draw(score: int, plies: int) -> bool:
    """When clearly worse, or when a long game is level."""
    return score <= -150 or (plies >= 60 and score <= 30)
