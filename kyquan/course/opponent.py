"""The one place where the course asks the engine."""

from flask import request

from game.line import Line
from kyquan.accounts.sessions import caller
from kyquan.computer.process import Variation
from kyquan.computer.service import best_lines
from kyquan.play import fair_play, slow_study
from kyquan.web import rate_limits

# In nodes, so that machines defend alike. The time is for one that is very slow or busy.
DEFENCE_NODES, ADVICE_NODES = 60_000, 400_000
_MOST_MS = 3000


def best_line(game: str, line: Line, nodes: int) -> Variation:
    """At full strength, for the caller. Its first move is legal."""
    if user := caller():
        rate_limits.spend("course-move", user.id)
    else:
        rate_limits.spend("course-move-by-address", request.remote_addr)
    fair_play.refuse_player(user)
    slow_study.refuse_near(user, line, game)
    return best_lines(game, line, milliseconds=_MOST_MS, nodes=nodes)[0]
