"""The computer's turns: claimed from their rows, searched, and put to the referee like any move."""

import random
import time
from contextlib import suppress

import gevent
import sqlalchemy as sa
from msgspec import structs

from game import openings
from game.match import referee
from game.match.commands import Accept, Command, Decline, Move
from game.match.match import Match
from game.rules import Refusal, Side
from kyquan.computer.process import EngineProcess
from kyquan.computer.scheduler import Urgency
from kyquan.computer.service import STRONGEST, check_legal
from kyquan.db import database
from kyquan.play import fair_play, service, store, timekeeper
from kyquan.play.store import StoredGame
from kyquan.play.tables import games
from kyquan.services import services
from kyquan.work import loops

LEASE_MS = 8000  # longer than the longest search and the wait for a hung engine
_THINK_MS = 2000
_SHORTEST_REPLY_MS = 500  # an instant reply feels like a machine's, and is easy to miss
_DRAW_JUDGE_LEVEL = 9
_LIMITED_MS = 400  # below the strongest, a level's nodes end its search well before this
_RETRY_MS = 500
_IS_DUE = games.c.computer_due_at <= sa.bindparam("now")
_DUE, _CLAIM = store.ALL_GAMES.where(_IS_DUE), store.IF_UNCHANGED.where(_IS_DUE)


def dispatch() -> None:
    """Queue each turn that is due, unless it is in the queue."""
    in_hand = services().turns_in_hand
    for game in store.load_all(_DUE.order_by(games.c.active_at), now=timekeeper.now()):
        side = game.match.computer_side
        if side and (seat := game.match.seats[side]) and seat.level and game.id not in in_hand:
            in_hand.add(game.id)
            loops.spawn(_try_turn, game, side, seat.level)


def is_held(game: StoredGame) -> bool:
    """The position stands in a game that counts, so the computer waits."""
    line = game.match.line
    was_played_to = game.rules.is_usual_start(line.start_fen)
    return fair_play.is_in_play(game.rules, line.fen, was_played_to=was_played_to)


def _try_turn(game: StoredGame, side: Side, level: int) -> None:
    try:
        if is_held(game):
            raise Refusal("position-in-play")
        _take_turn(game, side, level)
    except Refusal:  # the page says why it waits, and the turn is still due
        gevent.sleep(_RETRY_MS / 1000)
    finally:
        services().turns_in_hand.discard(game.id)


def _take_turn(game: StoredGame, side: Side, level: int) -> None:
    match, now = game.match, timekeeper.now()
    most_ms = _THINK_MS if level == STRONGEST else _LIMITED_MS
    milliseconds = min(thinking_time(match, side, now), most_ms)
    queued = services().scheduler.lease(
        game.rules.name,
        Urgency.NOW,
        milliseconds=milliseconds,
        person=match.user_id(side.other),
        is_play=True,
    )
    asked, is_claimed = time.monotonic(), False
    try:
        with queued as lease:
            began, is_claimed = time.monotonic(), _claim(game, timekeeper.now())
            if not is_claimed:
                return
            command = _decide(lease.engine, game, side, level, lease.shortened(milliseconds))
    except Refusal:
        if is_claimed:
            _release(game.id)
        raise
    pause = min(_SHORTEST_REPLY_MS, thinking_time(game.match, side, now) / 2) / 1000
    gevent.sleep(max(pause - (time.monotonic() - asked), 0))
    if isinstance(command, Move):  # the wait for an engine counts as lag
        command = structs.replace(command, think_ms=round(1000 * (time.monotonic() - began)))
    _submit(game, side, command, timekeeper.now())


def _submit(game: StoredGame, side: Side, command: Command, now: int) -> None:
    def apply(current: StoredGame) -> Match:
        if current.match.step != game.match.step:
            raise Refusal("stale-move")  # so is an answer to a draw offer
        return referee.apply(current.rules, current.match, side, command, now, draw=service.draw())

    with suppress(Refusal):  # the game went on without it: a takeback, a resignation or a flag
        service.change(game.id, apply, now)


def _claim(game: StoredGame, now: int) -> bool:
    seen = {"game_id": game.id, "loaded_version": game.match.version, "now": now}
    with database.write() as connection:
        return bool(connection.execute(_CLAIM, seen | {"computer_due_at": now + LEASE_MS}).rowcount)


def _release(game_id: str) -> None:
    """Let another engine try soon, rather than when the lease lapses."""
    release = games.update().where(games.c.id == game_id, games.c.computer_due_at > 0)
    retry_at = timekeeper.now() + _RETRY_MS
    with database.write() as connection:
        connection.execute(release, {"computer_due_at": retry_at})


def _decide(
    engine: EngineProcess, game: StoredGame, side: Side, level: int, milliseconds: int
) -> Command:
    match, line = game.match, game.variant.known_to(side, game.match.line)
    if match.open_offer("draw", side.other):
        score = engine.think(line, _DRAW_JUDGE_LEVEL, milliseconds, is_varied=False).score
        own_score = score if match.turn is side else -score
        return Accept("draw") if wants_draw(own_score, len(match.line.moves)) else Decline("draw")
    # A stronger level knows more theory.
    if len(match.line.moves) < 2 + level and (
        book := openings.sound_moves(game.rules.name, match.line.fen)
    ):
        return Move(match.step, random.choice(book))
    is_usual_start = game.rules.is_usual_start(match.line.start_fen) or bool(match.terms.handicap)
    move = engine.think(line, level, milliseconds, is_varied=is_usual_start).move
    check_legal(game.rules.name, match.line, move)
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
