"""Child processes that give way to the server, and do not outlive it."""

import os
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import IO, Any

from kyquan.work import windows


def start(command: Sequence[str], errors: IO[bytes] | None = None) -> "subprocess.Popen[bytes]":
    """In a group of its own, so that Ctrl+C reaches only the server. It ends when its input closes.

    Not in a session of its own: Linux shares the processor between sessions, whatever is nice.
    """
    streams: Any = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": errors}
    if sys.platform == "win32":
        flags = windows.LOW_PRIORITY | windows.OWN_GROUP
        child = subprocess.Popen(command, creationflags=flags, **streams)  # noqa: S603
        windows.adopt(child.pid)
        return child
    return subprocess.Popen(command, process_group=0, **streams)  # noqa: S603


def give_way(child: "subprocess.Popen[bytes]", niceness: int) -> None:
    """People's games come first. On Windows, a child has had a low priority from its start."""
    if hasattr(os, "setpriority"):
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, child.pid, niceness)
