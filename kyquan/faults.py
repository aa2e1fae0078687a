"""A fault in a file, as a sentence."""

from flask_babel import gettext as _

from game.records.record import Fault
from kyquan.refusals import explain


def describe(number: int, fault: Fault) -> str:
    cause = explain(fault.refusal)["message"]
    if fault.move:
        return str(
            _("Game %(game)s, move %(move)s: %(cause)s", game=number, move=fault.move, cause=cause)
        )
    return str(_("Game %(game)s: %(cause)s", game=number, cause=cause))
