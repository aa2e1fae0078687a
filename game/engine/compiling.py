"""Compiles the search in a child process, since no process gives the compiler's memory back."""

import os
import subprocess
import sys
from pathlib import Path
from threading import Thread

from game.engine.kernel import kernel
from game.engine.native import compile_for, is_cached, new_record
from game.engine.search import search_root
from game.engine.state import State


def fill_cache() -> None:
    """If the child fails, the caller's first search compiles as usual."""
    if not is_cached(search_root):
        command, root = [sys.executable, "-m", __name__], Path(__file__).parents[2]
        with subprocess.Popen(command, stdin=subprocess.PIPE, cwd=root) as child:  # noqa: S603
            child.wait()


def _end_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


if __name__ == "__main__":
    Thread(target=_end_with_parent, daemon=True).start()
    compile_for(search_root, kernel.new_board(), new_record(State), 0, 0)
