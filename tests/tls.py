"""A client for a site behind HTTPS."""

import select
import ssl
import threading

from tools.server import Player


class _SharedByThreads(ssl.SSLSocket):
    """Socket.IO's client reads in one thread and writes in another. OpenSSL does not allow both
    at once, and now and then takes it for the end of the connection."""

    def do_handshake(self, *arguments):
        self._turn = threading.Lock()  # ssl makes its sockets without calling __init__
        super().do_handshake(*arguments)

    def recv(self, *arguments):
        if not self.pending() and not select.select([self], [], [], self.gettimeout())[0]:
            raise TimeoutError("timed out")
        with self._turn:
            return super().recv(*arguments)

    def send(self, *arguments):
        with self._turn:
            return super().send(*arguments)


def player_over_tls(port, certificate):
    context = ssl.create_default_context(cafile=certificate)
    context.sslsocket_class = _SharedByThreads
    player = Player(f"https://127.0.0.1:{port}", {"sslopt": {"context": context}})
    player.http.verify = str(certificate)
    return player
