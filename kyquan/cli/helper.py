"""A helper process of `kyquan.work.pool`. Work comes on standard input, and results go out."""

import logging
import os
import sys
import traceback
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

from game.rules import Refusal
from kyquan.factory import create_app
from kyquan.host import errors
from kyquan.work.pool import receive, send

_MOST_MEMORY = 600_000_000  # a small spreadsheet can ask for any amount


def _give_up(_error: MemoryError) -> NoReturn:
    """What was taken is not given back, so the next work would fail too."""
    sys.exit("A helper process ran out of memory")


def main() -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # pairing loads NumPy, which then starts sooner
    with suppress(ImportError, ValueError, OSError):  # not every system has these
        resource = import_module("resource")
        os.nice(3)
        resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    (settings,) = receive(sys.stdin.buffer)
    app = create_app(settings, "helper")
    app.register_error_handler(MemoryError, _give_up)
    errors.start_keeping()
    while True:
        work, arguments = receive(sys.stdin.buffer)
        try:
            with app.app_context():
                for result in work(*arguments):
                    send(sys.stdout.buffer, "result", result)
        except MemoryError as error:
            _give_up(error)
        except Exception as error:  # noqa: BLE001 (the server raises it again)
            if not isinstance(error, Refusal):
                error.add_note(traceback.format_exc())
            send(sys.stdout.buffer, "result", error)
        send(sys.stdout.buffer, "done")


if __name__ == "__main__":
    with suppress(EOFError, BrokenPipeError):  # the server has gone
        main()
