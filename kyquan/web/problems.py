"""A problem in a file, as a sentence."""

from flask_babel import gettext as _

from game.records.record import Problem
from kyquan.web.payloads import one_line
from kyquan.web.refusals import explain


def describe(number: int, problem: Problem) -> str:
    cause = explain(problem.refusal)["message"]
    place = f"{one_line(problem.file)[-200:]}: " if problem.file else ""
    if problem.move:
        return place + str(
            _(
                "Game %(game)s, move %(move)s: %(cause)s",
                game=number,
                move=problem.move,
                cause=cause,
            )
        )
    return place + str(_("Game %(game)s: %(cause)s", game=number, cause=cause))
