"""The server's start and idle memory, and a classroom of games against the computer.

python -m tools.benchmarks.server
"""

import random
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median, quantiles

import click
import psutil
import requests

from game.catalog import GAMES
from tools.server import Server


def start_up(folder: Path) -> None:
    began = time.perf_counter()
    subprocess.run([sys.executable, "-c", "import flask_socketio, sqlalchemy, alembic"], check=True)
    floor, began = time.perf_counter() - began, time.perf_counter()
    with Server(folder) as server:
        requests.get(server.url, timeout=30).raise_for_status()
        seconds = time.perf_counter() - began
        server.await_engines()
        memory = psutil.Process(server.process.pid).memory_info().rss / 1e6
    click.echo(
        f"First page after {seconds:.2f} s, {seconds / floor:.1f} times the import of its"
        f" libraries; {memory:.0f} MB idle"
    )


def play(server: Server, seed: int, level: int | None, seconds: float) -> list[float]:
    """Move at random every few seconds. Returns each wait for the computer, or for the server."""
    chance, player, waits = random.Random(seed), server.player("Pupil"), []
    options = {"opponent": "computer", "level": level} if level else {"opponent": "self"}
    state, deadline = None, time.monotonic() + seconds
    while time.monotonic() < deadline:
        if state is None or state["outcome"]:
            created = player.post("games", game=list(GAMES)[seed % 2], **options)
            state = player.call("watch", {"id": created["id"]})["state"]
        time.sleep(chance.uniform(0.5, 3))
        began = time.perf_counter()
        state = player.move(state, chance.choice(state["legal"]))
        while level and not state["outcome"] and state["turn"] == "second":
            news = player.next_event("state")
            if news["id"] == state["id"] and news["version"] > state["version"]:
                state = news
        waits.append(time.perf_counter() - began)
    return waits


def classroom(folder: Path, seconds: float) -> None:
    groups: dict[str, list[int | None]] = {
        "30 games at levels 1-5": [1 + seat % 5 for seat in range(30)],
        "4 games at level 10": [10] * 4,
        "2 games between people": [None] * 2,
    }
    with Server(folder) as server, ThreadPoolExecutor(40) as threads:
        server.await_engines()
        running = {
            name: [
                threads.submit(play, server, seed, level, seconds)
                for seed, level in enumerate(levels)
            ]
            for name, levels in groups.items()
        }
        for name, games in running.items():
            waits = [wait for game in games for wait in game.result()]
            click.echo(
                f"{name}: {len(waits)} replies, median {median(waits):.3f} s,"
                f" 95% within {quantiles(waits, n=20)[-1]:.3f} s"
            )


@click.command(help=__doc__)
@click.option("--seconds", default=45, type=click.IntRange(10, 600), help="For the classroom.")
def main(seconds: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        with Server(Path(folder)) as first_launch:
            first_launch.await_engines()
        start_up(Path(folder))
        classroom(Path(folder), seconds)


if __name__ == "__main__":
    main()
