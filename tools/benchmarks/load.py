"""Many games on one process, beside a bare relay; then with a crowd watching; or as a soak.

\b
    python -m tools.benchmarks.load
    python -m tools.benchmarks.load --soak-minutes 20
    python -m tools.benchmarks.load --two-servers

The last needs KYQUAN_DATABASE_URL and KYQUAN_REDIS_URL, of an empty site on this computer.
"""

import asyncio
import gc
import random
import resource
import sys
import tempfile
from collections.abc import AsyncIterator, Coroutine, Iterable
from contextlib import asynccontextmanager
from pathlib import Path
from statistics import quantiles
from typing import Any

import click
import psutil

from tools.benchmarks.crowd import Table, Visitor
from tools.environment import ROOT
from tools.server import Server

_UNLIMITED = {"KYQUAN_RATE_LIMITS": "off"}
_SPECTATORS, _IN_LOBBY = 500, 200
_NEVER = 10_000  # plies


async def few_at_a_time(jobs: Iterable[Coroutine[Any, Any, None]]) -> None:
    queue = iter(jobs)

    async def work() -> None:
        for job in queue:
            await job

    await asyncio.gather(*(work() for _ in range(8)))


@asynccontextmanager
async def playing(
    servers: list[Server], games: int, *, is_relay: bool = False, is_soak: bool = False
) -> AsyncIterator[tuple[list[Table], list[float]]]:
    """The tables, and a list to which each move adds its delay."""
    tables = [
        Table([each.port for each in servers], seed, is_relay=is_relay) for seed in range(games)
    ]

    async def open_table(table: Table) -> None:
        await table.sit_down()
        for _ in range(0 if is_relay else table.chance.randrange(40)):  # games of every age
            if not table.state["outcome"]:
                await table.move()

    await few_at_a_time(map(open_table, tables))
    gc.freeze()  # this process's pauses would count as the server's
    gc.set_threshold(100_000)
    delays: list[float] = []
    async with asyncio.TaskGroup() as group:
        tasks = [
            group.create_task(
                each.play(delays, each.chance.randint(40, 120) if is_soak else _NEVER)
            )
            for each in tables
        ]
        await asyncio.sleep(3)
        yield tables, delays
        for task in tasks:
            task.cancel()
    for table in tables:
        for visitor in table.seats:
            visitor.close()


async def measure(name: str, servers: list[Server], delays: list[float], seconds: float) -> float:
    """Print a period's figures, and return its CPU seconds a move."""
    processes = [psutil.Process(each.process.pid) for each in servers]
    delays.clear()
    began = sum(sum(each.cpu_times()[:2]) for each in processes)
    await asyncio.sleep(seconds)
    cpu, cuts = (
        (sum(sum(each.cpu_times()[:2]) for each in processes) - began) / len(delays),
        quantiles(delays, n=100),
    )
    memory = sum(each.memory_info().rss for each in processes)
    click.echo(
        f"{name}: {len(delays)} moves, p50 {1000 * cuts[49]:.1f} ms, p99 {1000 * cuts[98]:.0f} ms,"
        f" CPU {1000 * cpu:.2f} ms a move, {memory / 1e6:.0f} MB"
    )
    return cpu


async def come_in(visitor: Visitor, event: str, game_id: str) -> None:
    await visitor.connect()
    await visitor.call(event, id=game_id)


async def open_and_close_rooms(host: Visitor) -> None:
    await host.post("guest", name="Host")
    await host.connect()
    rooms = []
    while True:
        game = random.choice(["chess", "xiangqi"])
        rooms.append(await host.post("games", game=game, opponent="friend", public=True))
        if len(rooms) > 30:
            await host.call("act", id=rooms.pop(0)["id"], type="abort")
        await asyncio.sleep(0.2)


async def compare(relay: Server, server: Server, games: int, seconds: int) -> None:
    async with playing([relay], games, is_relay=True) as (_, delays):
        floor = await measure("Bare relay", [relay], delays, seconds)
    async with playing([server], games) as (tables, delays):
        cpu = await measure("Kỳ Quán", [server], delays, seconds)
        click.echo(f"  CPU a move is {cpu / floor:.2f} times the relay's")
        star = min(tables, key=lambda table: table.state["step"])
        crowd = [Visitor(server.port) for _ in range(_SPECTATORS + _IN_LOBBY)]
        await few_at_a_time(
            come_in(visitor, "watch" if number < _SPECTATORS else "lobby", star.state["id"])
            for number, visitor in enumerate(crowd)
        )
        host = asyncio.create_task(open_and_close_rooms(Visitor(server.port)))
        name = f"With {_SPECTATORS} watching one game and {_IN_LOBBY} in a busy lobby"
        await measure(name, [server], delays, seconds)
        if not host.cancel():
            host.result()  # it failed
        for visitor in crowd:
            visitor.close()
        await asyncio.sleep(3)
        await measure("After they have left", [server], delays, seconds)


async def compare_servers(servers: list[Server], games: int, seconds: int) -> None:
    """With two, each game has a player on each, which is the most work for Redis."""
    for used in (servers[:1], servers):
        async with playing(used, games) as (_, delays):
            await measure(f"Servers: {len(used)}", used, delays, seconds)


async def soak(server: Server, games: int, minutes: int) -> None:
    async with playing([server], games, is_soak=True) as (tables, delays):
        for minute in range(1, minutes + 1):
            ended = sum(table.games - 1 for table in tables)
            await measure(f"Minute {minute}, after {ended} games", [server], delays, 60)


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--games", default=1000, type=click.IntRange(2, 5000))
@click.option("--seconds", default=45, type=click.IntRange(5, 600), help="For each measurement.")
@click.option("--soak-minutes", type=click.IntRange(1, 120))
@click.option("--two-servers", is_flag=True)
def main(games: int, seconds: int, soak_minutes: int | None, two_servers: bool) -> None:
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 20_000), most_files))
    relay_command = [sys.executable, str(ROOT / "tools/benchmarks/relay.py")]
    with tempfile.TemporaryDirectory() as folder:
        with Server(Path(folder), environment=_UNLIMITED) as server:
            server.await_engines()
            if soak_minutes:
                asyncio.run(soak(server, games, soak_minutes))
            elif two_servers:
                with Server(Path(folder), environment=_UNLIMITED) as other:
                    other.await_engines()
                    asyncio.run(compare_servers([server, other], games, seconds))
            else:
                with Server(Path(folder), relay_command) as relay:
                    asyncio.run(compare(relay, server, games, seconds))
        if "Traceback" in (log := server.log.read_text()):
            raise click.ClickException(log)


if __name__ == "__main__":
    main()
