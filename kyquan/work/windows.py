"""What Windows does differently: it has no signals, no niceness, and a console that can freeze."""

import ctypes
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from ctypes import wintypes
from functools import cache
from typing import Any

import gevent

LOW_PRIORITY, OWN_GROUP = 0x4000, 0x200  # BELOW_NORMAL_PRIORITY_CLASS, CREATE_NEW_PROCESS_GROUP
CLOSING_SECONDS = 5  # after its window is closed, a process is killed within this time

_CTRL_CLOSE = 2  # Ctrl+C and Ctrl+Break come before it, logging off and shutting down after
_CONTINUOUS, _SYSTEM_REQUIRED, _DISPLAY_REQUIRED = 0x80000000, 0x1, 0x2
_STANDARD_INPUT, _QUICK_EDIT, _EXTENDED_FLAGS = -10, 0x40, 0x80
_CONTROL_OF_PROCESS = 0x301  # to set its information and its quotas, and to end it
_EXTENDED_LIMITS, _KILL_ON_JOB_CLOSE = 9, 0x2000
_FOR_EVER = 0xFFFFFFFF

_ctypes: Any = ctypes  # parts of it exist only on Windows
_handlers: list[object] = []  # Windows may call one until the very end, so none is ever freed


class _JobLimits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION on a 64-bit system. Only its flags are set."""

    _fields_ = (
        ("_times", ctypes.c_int64 * 2),
        ("flags", ctypes.c_uint32),
        ("_", ctypes.c_byte * 124),
    )


@cache
def _kernel() -> Any:
    kernel = _ctypes.WinDLL("kernel32")
    for name in ("CreateJobObjectW", "GetStdHandle", "OpenProcess"):
        getattr(kernel, name).restype = wintypes.HANDLE
    return kernel


@cache
def _job() -> wintypes.HANDLE:
    """Windows kills a job's processes, and theirs, when the process that holds it ends."""
    job = wintypes.HANDLE(_kernel().CreateJobObjectW(None, None))
    limits = _JobLimits(flags=_KILL_ON_JOB_CLOSE)
    size = ctypes.sizeof(limits)
    _kernel().SetInformationJobObject(job, _EXTENDED_LIMITS, ctypes.byref(limits), size)
    return job


def adopt(pid: int) -> None:
    """Have a child end with this process, and run at a low priority.

    The server itself stays out of the job, or the browser that it opened would die with it.
    """
    process = wintypes.HANDLE(_kernel().OpenProcess(_CONTROL_OF_PROCESS, False, pid))
    _kernel().SetPriorityClass(process, LOW_PRIORITY)  # Wine ignores the flag it was started with
    _kernel().AssignProcessToJobObject(_job(), process)
    _kernel().CloseHandle(process)


def on_console_event(stop: Callable[[], None]) -> None:
    """Call `stop` in the event loop when the window is closed, or on Ctrl+C or Ctrl+Break."""
    loop: Any = gevent.get_hub().loop

    def handle(event: int) -> bool:  # on a thread that Windows makes
        loop.run_callback_threadsafe(gevent.spawn, stop)
        if event >= _CTRL_CLOSE:  # the process would be killed as soon as this returned
            _kernel().Sleep(wintypes.DWORD(_FOR_EVER))
        return True

    _handlers.append(_ctypes.WINFUNCTYPE(wintypes.BOOL, wintypes.DWORD)(handle))
    _kernel().SetConsoleCtrlHandler(_handlers[-1], True)


@contextmanager
def staying_awake() -> Iterator[None]:
    """The screen stays on too, since most new laptops go to sleep when it goes dark."""
    state = _CONTINUOUS | _SYSTEM_REQUIRED | _DISPLAY_REQUIRED
    _kernel().SetThreadExecutionState(wintypes.DWORD(state))
    try:
        yield
    finally:
        _kernel().SetThreadExecutionState(wintypes.DWORD(_CONTINUOUS))


@contextmanager
def ignoring_clicks() -> Iterator[None]:
    """A click in a console selects text, and the next line of the log would stop every game."""
    console, mode = wintypes.HANDLE(_kernel().GetStdHandle(_STANDARD_INPUT)), wintypes.DWORD()
    if is_console := _kernel().GetConsoleMode(console, ctypes.byref(mode)):
        _kernel().SetConsoleMode(console, mode.value & ~_QUICK_EDIT | _EXTENDED_FLAGS)
    try:
        yield
    finally:
        if is_console:
            _kernel().SetConsoleMode(console, mode.value | _EXTENDED_FLAGS)
