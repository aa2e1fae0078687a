"""How much of this machine the engines may use."""

import os
from contextlib import suppress
from math import ceil
from pathlib import Path
from typing import NamedTuple

_ENGINE_BYTES = 300_000_000
_USUAL_MEMORY = 8_000_000_000  # where the system does not say
_CGROUP = Path("/sys/fs/cgroup")  # a container's share, which may be far less than its host has


class Capacity(NamedTuple):
    cores: int  # and so searches at once
    engines: int  # in memory


def capacity(cores: int, memory: int, chosen: int | None = None) -> Capacity:
    """Engines get a third of the memory, unless the operator has `chosen` how many search."""
    fitting = max(memory // 3 // _ENGINE_BYTES, 1)
    searches = chosen or min(cores, fitting)
    return Capacity(searches, max(min(2 * searches, fitting), searches))


def cores() -> int:
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    with suppress(OSError, ValueError):
        quota, period = map(int, (_CGROUP / "cpu.max").read_text().split())
        return min(count or 1, ceil(quota / period))
    return count or 1


def memory() -> int:
    size = _USUAL_MEMORY
    with suppress(AttributeError, OSError, ValueError):
        size = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    with suppress(OSError, ValueError):
        size = min(size, int((_CGROUP / "memory.max").read_text()))
    return size


def has_idle_core() -> bool:
    """Windows keeps no load average, and there it is taken to be so."""
    return not hasattr(os, "getloadavg") or os.getloadavg()[0] < cores() - 0.5
