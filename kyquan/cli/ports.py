"""Opens the port that the server listens on."""

import errno
import socket
from contextlib import suppress

from kyquan.settings import StartupError
from kyquan.terminal import gettext as _
from kyquan.web import addresses

USUAL = range(8000, 8020)  # tried in order, so that the address is the same from day to day

_TAKEN = (errno.EADDRINUSE, errno.EACCES)  # Windows gives the second for ports that it reserves


def listen(host: str, port: int | None) -> socket.socket:
    """On the port that was asked for, or with None on the first of the usual ones that is free."""
    if port is None:
        for usual in USUAL:
            if not (addresses.is_everywhere(host) and is_taken_on_loopback(usual)):
                with suppress(StartupError):
                    return listen(host, usual)
        return listen(host, 0)
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        both = host == "::" and socket.has_dualstack_ipv6()
        return socket.create_server((host, port), family=family, backlog=1024, dualstack_ipv6=both)
    except OSError as error:
        raise StartupError(_explained(error, host, port)) from error


def _explained(error: OSError, host: str, port: int) -> str:
    if error.errno not in _TAKEN:
        return _(
            "Cannot listen on %(host)s. Give --host an address of this computer, or leave it out.",
            host=host,
        )
    ports = {"port": port, "other": port + 1 if 1024 <= port < 65535 else 8000}
    if error.errno == errno.EADDRINUSE:
        return _("Port %(port)s is in use. Choose another, as in --port %(other)s.", **ports)
    return _("Port %(port)s is not allowed. Choose another, as in --port %(other)s.", **ports)


def is_taken_on_loopback(port: int) -> bool:
    """Windows and macOS would let us share the port, and `localhost` would lead to the other."""
    for host, family in (("127.0.0.1", socket.AF_INET), ("::1", socket.AF_INET6)):
        try:
            socket.create_server((host, port), family=family).close()
        except OSError as error:
            if error.errno in _TAKEN:
                return True
    return False
