"""A real server process on loopback, and a client of its public API, for tests and benchmarks."""

import os
import queue
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, Self, TypeVar

import psutil
import requests
import socketio

T = TypeVar("T")
Json = dict[str, Any]


def wait_until(check: Callable[[], T | None], seconds: float = 30) -> T:
    """Poll another process until something is true of it, and return that."""
    deadline = time.monotonic() + seconds
    while not (found := check()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"still not so after {seconds} s")
        time.sleep(0.02)
    return found


def have_ended(processes: Sequence[psutil.Process]) -> bool:
    def is_gone(process: psutil.Process) -> bool:
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return all(map(is_gone, processes))


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


class Server:
    def __init__(
        self,
        folder: Path,
        command: Sequence[str] = (sys.executable, "-m", "kyquan"),
        environment: Mapping[str, str] | None = None,
    ) -> None:
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.folder, self.log = folder, folder / "server.log"
        self._command = [*command, "--host=127.0.0.1", f"--port={self.port}", "--no-browser"]
        # An engine starts when it is first wanted, so that none starts for nothing.
        self.environment = {**os.environ, "KYQUAN_PREPARE_ENGINES": "off", **(environment or {})}
        self._players: list[Player] = []

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.disconnect_players()
        self.process.terminate()
        self.process.wait(10)

    def start(self) -> None:
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                [*self._command, f"--data-dir={self.folder / 'data'}"],
                stdout=log,
                stderr=log,
                cwd=self.folder,
                env=self.environment,
            )
        wait_until(self._is_up, seconds=300)

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def engines(self) -> list[psutil.Process]:
        children = psutil.Process(self.process.pid).children()
        return [each for each in children if "kyquan.cli.helper" not in each.cmdline()]

    def await_engines(self, *games: str) -> None:
        """Start the engines of these games, or with none named compile them all."""

        def is_ready(game: str | None) -> bool:
            found = requests.get(f"{self.url}/api/computer", {"game": game}, timeout=30).json()
            if "failed" in found:
                raise RuntimeError(f"An engine cannot start: {found['failed']}")
            return all(found["ready"].values())

        for game in games or [None]:
            wait_until(partial(is_ready, game), seconds=900)

    def player(self, name: str | None = None, password: str | None = None) -> "Player":
        """A new guest, an account if there is a password, or nobody if there is no name."""
        player = Player(self.url)
        self._players.append(player)
        if name is not None:
            route = "register" if password else "guest"
            player.id = player.post(route, name=name, password=password)["id"]
        return player

    def disconnect_players(self) -> None:
        while self._players:
            self._players.pop().disconnect()

    def _is_up(self) -> bool:
        if self.process.poll() is not None:
            raise RuntimeError(f"The server stopped:\n{self.log.read_text()}")
        try:
            return requests.get(f"{self.url}/healthz", timeout=30).ok
        except requests.ConnectionError:
            return False


class Player:
    def __init__(self, url: str, websocket_options: Json | None = None) -> None:
        self.url, self.id = url, 0
        self._websocket_options = websocket_options
        self.http = requests.Session()
        self.http.trust_env = False  # no proxy, and only the certificates that a test names
        self.events: queue.Queue[tuple[str, Json]] = queue.Queue()
        self._socket: Any = None

    def get(self, path: str) -> Json:
        return dict(self.http.get(f"{self.url}/api/{path}").json())

    def post(self, path: str, **body: object) -> Json:
        return dict(self.http.post(f"{self.url}/api/{path}", json=body).json())

    def call(self, event: str, payload: object) -> Json:
        """Send a socket message, connecting first if need be, and return its acknowledgement."""
        if self._socket is None:
            self._socket = socketio.Client(
                http_session=self.http,
                reconnection=False,
                websocket_extra_options=self._websocket_options,
            )
            self._socket.on("*", lambda name, content: self.events.put((name, content)))
            self._socket.on("disconnect", lambda why: self.events.put(("disconnect", {"why": why})))
            self._socket.connect(self.url, transports=["websocket"], wait_timeout=30)
        answers: queue.Queue[Json] = queue.Queue()
        self._socket.emit(event, payload, callback=answers.put)
        for _ in range(300):
            with suppress(queue.Empty):
                return answers.get(timeout=0.1)
            if not self._socket.connected:
                raise ConnectionError(f"the socket closed before {event} was acknowledged")
        raise TimeoutError(f"{event} was not acknowledged")

    def act(self, state: Json, kind: str, **fields: object) -> Json:
        return self.call("act", {"id": state["id"], "type": kind, **fields})

    def move(self, state: Json, move: str) -> Json:
        """Make a move that must be accepted, and return the next state."""
        reply = self.act(state, "move", step=state["step"], move=move)
        if not reply["ok"]:
            raise RuntimeError(f"{move} was refused: {reply}")
        return dict(reply["state"])

    def next_event(self, name: str, test: Callable[[Json], object] = bool) -> Json:
        """Skip events up to the first with this name that passes a test."""
        deadline = time.monotonic() + 60
        while True:
            found, content = self.events.get(timeout=max(deadline - time.monotonic(), 0))
            if found == name and test(content):
                return content

    def disconnect(self) -> None:
        if self._socket is not None:
            # A polite close waits seconds for the reading thread, so the wire is cut instead.
            if wire := self._socket.eio.ws:
                with suppress(OSError):  # the other end cut it first
                    wire.abort()
            self._socket = None
