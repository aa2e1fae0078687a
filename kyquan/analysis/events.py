"""Live analysis over Socket.IO: `analyse` and `stop-analysing` come in, and `lines` goes out."""

import secrets
import time
from typing import Annotated

import gevent
from flask import copy_current_request_context, current_app, request, session
from msgspec import Meta

from game.rules import Refusal
from kyquan import loops, rate_limits, sockets
from kyquan.accounts.sessions import caller
from kyquan.analysis.fairness import refuse_position_in_play
from kyquan.analysis.positions import Place
from kyquan.analysis.searches import DEEPER_MS, USUAL_MS, Searches
from kyquan.analysis.turns import Search, TimeSource
from kyquan.computer.pool import engine_pool
from kyquan.payloads import Json, convert
from kyquan.play.fair_play import refuse_help_during_play
from kyquan.refusals import explain
from kyquan.settings import current_settings
from kyquan.sockets import Reply, socket_id, socketio


class Question(Place, kw_only=True):
    ticket: Annotated[int, Meta(ge=0, le=2**31)] = 0  # repeated in each answer
    notation: str | None = None
    deeper: bool = False
    id: str | None = None  # the game that the board was opened from


class _Socket:
    """The socket whose message is being handled, as a search's listener."""

    def __init__(self, ticket: int) -> None:
        self.id, self._ticket, self._user = socket_id(), ticket, caller()
        self._explain = copy_current_request_context(explain)  # keeps their language

    def is_present(self) -> bool:
        return bool(socketio.server.manager.is_connected(self.id, "/"))

    def check_entitled(self) -> None:
        refuse_help_during_play(self._user)

    def tell(self, news: Json) -> None:
        sockets.emit_here("lines", news | {"ticket": self._ticket}, to=self.id)

    def refuse(self, refusal: Refusal) -> None:
        self.tell(self._explain(refusal) | {"done": True})


@sockets.on("analyse", cost=5)
def analyse(payload: object) -> Reply:
    _searches().stop(socket_id())
    question, person = convert(payload, Question), _person()
    rate_limits.spend("analysis", person)
    listener = _Socket(question.ticket)
    listener.check_entitled()
    rules, line = question.rules, question.line()
    notation = question.notation or rules.notations[0]
    rules.check_notation(notation)
    if not rules.parse_fen(line.fen).legal_moves:
        raise Refusal("position-already-over")
    refuse_position_in_play(rules, line.fen, question.id)
    most_ms = DEEPER_MS if question.deeper else USUAL_MS
    if current_settings().has_rate_limits:
        most_ms = min(most_ms, _searches().allowances.longest_search(person, time.monotonic()))
    _searches().start(Search(person, listener, rules, line, notation, most_ms))
    return {}


@sockets.on("stop-analysing")
def stop(_payload: object) -> Reply:
    _searches().stop(socket_id())
    return {}


def mark_browser() -> None:
    """Tell apart visitors who have no name, since a whole class may share one address."""
    if not caller():
        session.setdefault("browser", secrets.token_hex(8))


def _person() -> str:
    user = caller()
    return f"user {user.id}" if user else f"visitor {session.get('browser', request.remote_addr)}"


def _searches() -> Searches:
    if "searches" not in current_app.extensions:
        engines = current_settings().engines_per_game
        pool, clock = engine_pool("analysis"), TimeSource(time.monotonic, gevent.sleep)
        current_app.extensions["searches"] = Searches(pool, engines, loops.spawn, clock)
    searches: Searches = current_app.extensions["searches"]
    return searches
