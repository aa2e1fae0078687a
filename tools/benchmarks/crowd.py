"""Thousands of light clients in one process, playing over real WebSockets."""

import asyncio
import json
import random
import time
from collections.abc import Callable, Sequence
from itertools import count
from typing import Any

from websockets.asyncio.client import ClientConnection, connect

from game.catalog import GAMES
from tools.server import Json

MOVE_SECONDS = 3


class Visitor:
    """One browser: a cookie and a socket."""

    def __init__(self, port: int) -> None:
        self.port, self.cookie = port, ""
        self.on_state: Callable[[Json], None] | None = None
        self._numbers = count()
        self._waiting: dict[int, asyncio.Future[Json]] = {}

    async def post(self, path: str, **body: object) -> Json:
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        content = json.dumps(body)
        writer.write(
            f"POST /api/{path} HTTP/1.0\r\nHost: 127.0.0.1\r\nCookie: {self.cookie}\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(content)}\r\n\r\n"
            f"{content}".encode()
        )
        head, _, reply = (await reader.read()).decode().partition("\r\n\r\n")
        writer.close()
        self.cookie = head.partition("Set-Cookie: ")[2].partition(";")[0] or self.cookie
        return dict(json.loads(reply))

    async def connect(self) -> None:
        self._wire = await connect(
            f"ws://127.0.0.1:{self.port}/socket.io/?EIO=4&transport=websocket",
            additional_headers={"Cookie": self.cookie},
            compression=None,  # the relay would agree to it, and be a slower floor
            ping_interval=None,
            open_timeout=60,
            proxy=None,
        )
        await self._wire.recv()
        await self._wire.send("40")
        await self._wire.recv()
        self._listening = asyncio.create_task(self._listen(self._wire))

    def close(self) -> None:
        self._listening.cancel()
        self._wire.transport.abort()

    async def call(self, event: str, **message: object) -> Json:
        number = next(self._numbers)
        answer = self._waiting[number] = asyncio.get_running_loop().create_future()
        await self._wire.send(f"42{number}{json.dumps([event, message])}")
        async with asyncio.timeout(60):
            reply: Json = await answer
        if not reply["ok"]:
            raise RuntimeError(f"{event} was refused: {reply}")
        return reply

    async def _listen(self, wire: ClientConnection) -> None:
        async for message in wire:
            text = str(message)
            if text == "2":
                await wire.send("3")
            elif text.startswith("43"):
                number, _, rest = text[2:].partition("[")
                if not (answer := self._waiting.pop(int(number))).cancelled():
                    answer.set_result(json.loads(rest[:-1]))
            else:
                self.hear(text)

    def hear(self, text: str) -> None:
        if self.on_state and text.startswith('42["state"'):
            self.on_state(json.loads(text[2:])[1])


class Table:
    """Two visitors who play one game after another, at random."""

    def __init__(self, ports: Sequence[int], seed: int, *, is_relay: bool) -> None:
        self.seats = (Visitor(ports[0]), Visitor(ports[-1]))
        self.seed, self.is_relay, self.chance = seed, is_relay, random.Random(seed)
        self.state: Json = {}
        self.games = 0

    async def sit_down(self) -> None:
        for visitor in self.seats:
            if not self.is_relay:
                await visitor.post("guest", name=f"Guest {self.seed}")
            await visitor.connect()
        await self._begin()

    async def move(self) -> float:
        """Returns the seconds until the opponent had the move."""
        step = self.state["step"]
        mover, opponent = self.seats[step % 2], self.seats[1 - step % 2]
        arrived = asyncio.get_running_loop().create_future()

        def notice(state: Json) -> None:
            if state["step"] > step and not arrived.done():
                arrived.set_result(time.perf_counter())

        opponent.on_state, began = notice, time.perf_counter()
        move = self.chance.choice(self.state["legal"])
        reply = await mover.call("act", id=self.state["id"], type="move", step=step, move=move)
        self.state = reply["state"]
        async with asyncio.timeout(60):
            return float(await arrived) - began

    async def play(self, delays: list[float], most_plies: int) -> None:
        """Until cancelled. After a game, both open a new page, and so a new socket."""
        # A fixed timetable. Counted from each move, tables that once woke late would stay bunched.
        for due in count(time.monotonic() + self.chance.uniform(0, MOVE_SECONDS), MOVE_SECONDS):
            await asyncio.sleep(due - time.monotonic())
            if self.state["outcome"] or self.state["step"] >= most_plies:
                await self._play_another()
            delays.append(await self.move())

    async def _play_another(self) -> None:
        if not self.state["outcome"]:
            await self.seats[0].call("act", id=self.state["id"], type="resign")
        for visitor in self.seats:
            visitor.close()
            await visitor.connect()
        await self._begin()

    async def _begin(self) -> None:
        self.games += 1
        game_id: Any = f"relay{self.seed}"
        if not self.is_relay:
            terms = {"opponent": "friend", "public": True, "clock": {"initial": 3600}}
            game = list(GAMES)[self.seed % 2]
            game_id = (await self.seats[0].post("games", game=game, **terms))["id"]
            await self.seats[1].post(f"games/{game_id}/join")
        for visitor in self.seats:
            self.state = (await visitor.call("watch", id=game_id))["state"]
