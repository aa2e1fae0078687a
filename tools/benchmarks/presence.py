"""What it costs to show who is here, as the crowd grows.

python -m tools.benchmarks.presence [--two-servers]
"""

import asyncio
import resource
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

import click
import psutil

from tools.benchmarks.crowd import Visitor
from tools.server import Server

CROWDS = (500, 1000, 2000)
_IDLE_SECONDS, _LISTS = 10, 200


class Counting(Visitor):
    events = 0

    def hear(self, _text: str) -> None:
        Counting.events += 1


async def measure(servers: Sequence[Server]) -> None:
    processes = [psutil.Process(each.process.pid) for each in servers]

    def cpu_ms() -> float:
        return 1000 * sum(sum(each.cpu_times()[:2]) for each in processes)

    crowd: list[Visitor] = []
    asker = servers[0].player("Asker")
    for size in CROWDS:
        began, arrivals = cpu_ms(), size - len(crowd)
        while len(crowd) < size:
            crowd.append(visitor := Counting(servers[len(crowd) % len(servers)].port))
            await visitor.post("guest", name=f"Em {len(crowd)}")
            await visitor.connect()
        arrived = cpu_ms()
        await asyncio.sleep(_IDLE_SECONDS)
        rested = cpu_ms()
        for _ in range(_LISTS):
            listed = (await asyncio.to_thread(asker.get, "people/mine"))["here"]["people"]
        if not {f"Em {size}", f"Em {size - 1}"} & {each["name"] for each in listed}:
            raise click.ClickException("The last to arrive are not listed.")
        click.echo(
            f"{size} people: {(arrived - began) / arrivals:.1f} ms of CPU for an arrival,"
            f" {(rested - arrived) / _IDLE_SECONDS:.0f} ms a second at rest,"
            f" {(cpu_ms() - rested) / _LISTS:.1f} ms for a list, {Counting.events} events sent"
        )
    for each in crowd:
        each.close()


@click.command(help=__doc__)
@click.option("--two-servers", is_flag=True, help="Needs KYQUAN_DATABASE_URL and KYQUAN_REDIS_URL.")
def main(two_servers: bool) -> None:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    environment = {"KYQUAN_RATE_LIMITS": "off"}
    with ExitStack() as stack:
        folders = [
            stack.enter_context(tempfile.TemporaryDirectory()) for _ in range(1 + two_servers)
        ]
        servers = [
            stack.enter_context(Server(Path(each), environment=environment)) for each in folders
        ]
        asyncio.run(measure(servers))


if __name__ == "__main__":
    main()
