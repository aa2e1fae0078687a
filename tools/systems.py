"""The systems and Pythons on which every dependency has a wheel. The README names the same."""

import platform
import sys
from typing import NamedTuple


class System(NamedTuple):
    name: str
    platform: str  # as sys.platform gives it
    machine: str  # as platform.machine() gives it
    triple: str  # as uv calls it
    pythons: tuple[str, ...] = ("3.11", "3.12", "3.13", "3.14", "3.15")


SYSTEMS = (
    System("Linux", "linux", "x86_64", "x86_64-manylinux_2_28"),
    System("Linux on Arm", "linux", "aarch64", "aarch64-manylinux_2_28"),
    System("Windows", "win32", "AMD64", "x86_64-pc-windows-msvc"),
    System("macOS", "darwin", "arm64", "aarch64-apple-darwin"),
    # Numba has stopped building for it.
    System("macOS on Intel", "darwin", "x86_64", "x86_64-apple-darwin", ("3.11", "3.12", "3.13")),
)


def pythons_here() -> tuple[str, ...]:
    """Empty, if this is not one of our systems."""
    here = (sys.platform, platform.machine())
    return next((each.pythons for each in SYSTEMS if (each.platform, each.machine) == here), ())


def this_python() -> str:
    return f"{sys.version_info.major}.{sys.version_info.minor}"


if __name__ == "__main__":  # for find-python
    sys.exit(this_python() not in pythons_here())
