"""Bounds what a client can send. This is the one module that reaches inside a library.

Engine.IO's own WebSocket reads ahead, any number of messages of any size. Ours reads only when
asked, so a client that sends too much, or does not listen, is cut off or made to wait.
"""

import json
import re
import socket
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import gevent
from gevent.lock import Semaphore
from websockets.datastructures import Headers
from websockets.frames import DATA_OPCODES, CloseCode, Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import State
from websockets.server import ServerProtocol

MAX_MESSAGE_BYTES = 64 * 1024
SOCKET_KEY = "kyquan.socket"  # where the web server leaves the connection, in the WSGI environment

_READ_BYTES = 4096
# No extension is considered: compression costs 90 KB a socket.
_HANDSHAKE = ("Connection", "Upgrade", "Sec-WebSocket-Key", "Sec-WebSocket-Version")


def guard(engine_io: Any) -> None:
    """There is no public way in, so the library's version is bounded and tests cover this."""
    engine_io._async = engine_io._async | {"websocket": WebSocket}
    deliver = engine_io.handlers["message"]
    engine_io.on("message", lambda client, packet: deliver(client, _readable(packet)))


def _readable(packet: str | bytes) -> str | bytes:
    """An event that cannot be read becomes an unknown one, so that it too is acknowledged."""
    if not (isinstance(packet, str) and (head := re.match(r"(2|5\d+-)\d*", packet))):
        return packet
    with suppress(ValueError, RecursionError):
        match json.loads(packet[head.end() :]):
            case [str(name), *_] if name not in ("connect", "disconnect"):
                return packet
    return f'{head[0]}["unreadable"]'


class WebSocket:
    def __init__(self, converse: Callable[["WebSocket"], object], _server: object) -> None:
        self._converse = converse
        self._protocol = ServerProtocol(state=State.OPEN, max_size=MAX_MESSAGE_BYTES)
        self._frames: deque[Frame] = deque()
        self._writing = Semaphore()

    def __call__(self, environ: dict[str, Any], _start_response: object) -> list[bytes]:
        self._connection: socket.socket = environ[SOCKET_KEY]
        response = self._protocol.accept(_handshake_request(environ))
        try:
            with suppress(OSError):
                self._connection.sendall(response.serialize())
                if response.status_code == 101:
                    self._converse(self)
        finally:
            self._hang_up()
            self._protocol.parser.close()  # a cycle, which would wait long for the collector
        return []

    def wait(self) -> str | bytes | None:
        """The next message, or None at the end. A text that is no Engine.IO packet is the end."""
        content, is_binary = bytearray(), False
        with suppress(OSError, UnicodeDecodeError):
            while frame := self._next_frame():
                if frame.opcode in DATA_OPCODES:
                    content += frame.data
                    is_binary |= frame.opcode is Opcode.BINARY
                    if frame.fin and is_binary:
                        return bytes(content)
                    if frame.fin:
                        return content.decode() if content[:1].isdigit() else None
        return None

    def send(self, message: str) -> None:
        if self._protocol.state is not State.OPEN:
            raise ConnectionError("the WebSocket is closed")
        self._protocol.send_text(message.encode())
        self._flush()

    def close(self) -> None:
        if self._protocol.state is State.OPEN:
            self._protocol.send_close(CloseCode.NORMAL_CLOSURE)
        with suppress(OSError):
            self._flush()
        self._hang_up()

    def _next_frame(self) -> Frame | None:
        if self._frames:
            gevent.sleep(0)  # other sockets get their turn between this one's messages
        while not self._frames:
            if self._protocol.state is not State.OPEN:
                return None
            if not (data := self._connection.recv(_READ_BYTES)):
                return None
            self._protocol.receive_data(data)
            self._frames += self._protocol.events_received()  # type: ignore[arg-type]
            self._flush()  # a pong or a close; it also waits for a client that is not listening
            if len(data) == _READ_BYTES:
                gevent.sleep(0)  # more is waiting, so the next read would not give way
        return self._frames.popleft()

    def _flush(self) -> None:
        with self._writing:
            if data := b"".join(self._protocol.data_to_send()):
                self._connection.sendall(data)

    def _hang_up(self) -> None:
        """This wakes the reader."""
        with suppress(OSError):
            self._connection.shutdown(socket.SHUT_RDWR)


def _handshake_request(environ: dict[str, Any]) -> Request:
    headers = Headers()
    for name in _HANDSHAKE:
        value = environ.get(f"HTTP_{name.upper().replace('-', '_')}", "")
        if value.isascii() and value.isprintable():
            headers[name] = value
    return Request("/", headers)
