"""The latest warnings and errors of this server and its helpers, for a host who reads no log."""

import logging
import traceback

from flask import has_app_context

from kyquan.host.views import LoggedError
from kyquan.play.timekeeper import wall_time
from kyquan.services import services
from kyquan.work.pool import in_server

MOST_KEPT = 30


class _Keeper(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        error = record.exc_info[1] if record.exc_info else None
        details = "".join(traceback.format_exception(error)) if error else ""
        if has_app_context():
            _keep(record.getMessage()[:500], details[-4000:], record.levelno)


_KEEPER = _Keeper(logging.WARNING)


def start_keeping() -> None:
    """After `logging.basicConfig`, which does nothing once there is a handler."""
    logging.getLogger().addHandler(_KEEPER)


@in_server
def _keep(text: str, details: str, level: int) -> None:
    state = services().host
    if state.restored and level == logging.WARNING:
        return  # the loops are refused on purpose during a restore
    earlier = state.errors.pop(text, None)
    state.errors[text] = LoggedError(
        wall_time(), text, details, earlier.times + 1 if earlier else 1
    )
    if len(state.errors) > MOST_KEPT:
        del state.errors[next(iter(state.errors))]
