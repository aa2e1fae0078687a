"""Runs under Wine, to see and do what only a Windows program can: inside.py list|close|kill."""

import ctypes
import json
import sys
from contextlib import suppress
from ctypes import wintypes

import psutil

CTRL_CLOSE_EVENT, ALL_ACCESS = 2, 0x1FFFFF


def ours():
    for process in psutil.process_iter():
        with suppress(psutil.Error, OSError):  # it has ended, or is one of Wine's own
            words = process.cmdline()
            if words and words[0].endswith("python.exe") and process != psutil.Process():
                yield {"pid": process.pid, "cmdline": words, "nice": process.nice()}


def close_window(pid):
    """Windows tells a process that its console is closing by running CtrlRoutine in it."""
    kernel = ctypes.WinDLL("kernel32")
    kernel.OpenProcess.restype = wintypes.HANDLE
    process = wintypes.HANDLE(kernel.OpenProcess(ALL_ACCESS, False, pid))
    routine, event = ctypes.WinDLL("kernelbase").CtrlRoutine, wintypes.LPVOID(CTRL_CLOSE_EVENT)
    assert kernel.CreateRemoteThread(process, None, None, routine, event, 0, None)


if sys.argv[1] == "list":
    print(json.dumps(list(ours())))
elif sys.argv[1] == "close":
    close_window(int(sys.argv[2]))
else:
    psutil.Process(int(sys.argv[2])).kill()
