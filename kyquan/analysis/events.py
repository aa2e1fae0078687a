"""Live analysis over Socket.IO: `analyse` and `stop-analysing` come in, and `lines` goes out."""

import secrets
import time
from typing import Annotated

from flask import copy_current_request_context, request, session
from msgspec import Meta
from msgspec.structs import replace

from game.catalog import variant_called
from game.rules import Refusal
from kyquan.accounts.sessions import caller
from kyquan.analysis.positions import Place
from kyquan.analysis.searches import DEEPER_MS, USUAL_MS
from kyquan.analysis.turns import Search
from kyquan.analysis.views import Answer, Stopped
from kyquan.play import fair_play, slow_study
from kyquan.realtime import channels
from kyquan.realtime.sockets import socket_id
from kyquan.services import services
from kyquan.web import rate_limits
from kyquan.web.payloads import convert
from kyquan.web.refusals import explain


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
        return bool(services().sockets.server.manager.is_connected(self.id, "/"))

    def check_entitled(self) -> None:
        fair_play.refuse_player(self._user)

    def tell(self, news: Answer) -> None:
        channels.tell_here(self.id, "lines", replace(news, ticket=self._ticket))

    def refuse(self, refusal: Refusal) -> None:
        reason = self._explain(refusal)
        channels.tell_here(
            self.id, "lines", Stopped(reason["error"], reason["message"], self._ticket)
        )


def analyse(payload: object) -> None:
    services().searches.stop(socket_id())
    question, person = convert(payload, Question), _person()
    rate_limits.spend("analysis", person)
    listener = _Socket(question.ticket)
    listener.check_entitled()
    if not variant_called(question.game).has_engine:
        raise Refusal("no-engine")
    rules, line = question.rules, question.line()
    notation = question.notation or rules.notations[0]
    rules.check_notation(notation)
    if not rules.parse_fen(line.fen).legal_moves:
        raise Refusal("position-already-over")
    if question.id:
        fair_play.refuse_game(question.id)
    fair_play.refuse_position(rules, line.fen)  # now, so that the reply says so
    slow_study.refuse_near(caller(), line, rules.name)
    most_ms = DEEPER_MS if question.deeper else USUAL_MS
    if services().settings.has_rate_limits:
        most_ms = min(
            most_ms, services().searches.allowances.longest_search(person, time.monotonic())
        )
    services().searches.start(Search(person, listener, rules, line, notation, most_ms))


def stop(_payload: object) -> None:
    services().searches.stop(socket_id())


def mark_browser() -> None:
    """Tell apart visitors who have no name, since a whole class may share one address."""
    if not caller():
        session.setdefault("browser", secrets.token_hex(8))


def _person() -> str:
    user = caller()
    return f"user {user.id}" if user else f"visitor {session.get('browser', request.remote_addr)}"
