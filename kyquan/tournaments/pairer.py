"""Pairs a round in a process of its own. In a thread, the matching would hold up every game."""

import logging
import os
import subprocess
import sys

import msgspec
from gevent.lock import BoundedSemaphore

from game.rules import Refusal
from game.tournament.event import Event, Round

log = logging.getLogger(__name__)

_COMMAND = (sys.executable, "-P", "-m", "game.tournament.pairing")
_PATIENCE_SECONDS = 60

_processes = BoundedSemaphore(2)


def next_round(event: Event) -> Round:
    try:
        with _processes:
            child = subprocess.run(  # noqa: S603 (the command is ours)
                _COMMAND,
                input=msgspec.json.encode(event),
                stdout=subprocess.PIPE,
                env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},  # NumPy then starts sooner
                timeout=_PATIENCE_SECONDS,
                check=True,
            )
    except (OSError, subprocess.SubprocessError) as error:
        log.exception("Pairing failed")
        raise Refusal("pairing-failed") from error
    reply: Round | str = msgspec.json.decode(child.stdout, type=Round | str)
    if isinstance(reply, str):
        raise Refusal(reply)
    return reply
