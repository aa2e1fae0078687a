"""Kill a busy server at random moments, and check after each restart that nothing was lost.

python -m tools.benchmarks.crashes [--kills 50]
"""

import random
import sqlite3
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import click
import psutil
import requests
import websocket
from socketio.exceptions import SocketIOError
from tqdm import trange

from game.catalog import GAMES
from tools.benchmarks.writers import PASSWORD, Arbiter, Coach, Lost, Pupils, Table, Writer
from tools.server import Player, Server, have_ended, wait_until

_MOST_CLOCK_COST_MS = 3000
_LOST_WIRE = (OSError, requests.RequestException, SocketIOError, websocket.WebSocketException)


def everyone(server: Server) -> dict[Writer, float]:
    """With the share of the kills that each takes part in.

    Results and imports need a helper process, and the computer needs engines. Starting those each
    time would make a long run three times as long.
    """
    shares: dict[Writer, float] = {Pupils(server): 1, Arbiter(server): 0.25, Coach(server): 0.25}
    for number, level in enumerate([None, None, None, None, 10, 3]):
        players = [server.player(f"{side} {number}", PASSWORD) for side in ("An", "Bình")]
        shares[Table(players, list(GAMES)[number % 2], level, number)] = 0.05 if level else 1
    return shares


def keep_writing(writer: Writer, all_are_busy: threading.Barrier, stop: threading.Event) -> None:
    try:
        writer.write()
    finally:
        all_are_busy.wait()
    with suppress(*_LOST_WIRE):
        while not stop.is_set():
            writer.write()


def crash_once(server: Server, idler: Player, writers: list[Writer], after_seconds: float) -> int:
    """Returns the milliseconds that it cost the idler's running clock."""
    timed = idler.post("games", game="chess", opponent="self", clock={"initial": 600})
    timed = idler.move(idler.move(timed, "e2e4"), "e7e5")
    clock_started = time.monotonic()
    all_are_busy, stop = threading.Barrier(len(writers) + 1), threading.Event()
    with ThreadPoolExecutor(len(writers)) as threads:
        busy = [threads.submit(keep_writing, each, all_are_busy, stop) for each in writers]
        all_are_busy.wait()
        time.sleep(after_seconds)
        try:
            children = psutil.Process(server.process.pid).children()
            wait_until(lambda: all(each.is_in_mid_work() for each in writers))
            spent = time.monotonic() - clock_started
            server.kill()
        finally:
            stop.set()
    for each in busy:
        each.result()
    idler.disconnect()
    server.start()
    cost = idler.get(f"games/{timed['id']}")["times"]["elapsed_ms"] - round(1000 * spent)
    idler.act(timed, "resign")
    wait_until(lambda: have_ended(children))
    for writer in writers:
        writer.check()
    return int(cost)


def check_ratings(database: Path) -> None:
    with closing(sqlite3.connect(database)) as connection:
        counts = connection.execute(
            "SELECT 2 * count(*), (SELECT count(*) FROM rating_history),"
            " (SELECT coalesce(sum(games), 0) FROM ratings)"
            " FROM games WHERE is_rated AND result != '*'"
        ).fetchone()
    if len(set(counts)) > 1:
        raise Lost(f"Rated seats, rating points and counted games differ: {counts}")


def run(folder: Path, kills: int) -> tuple[Counter[str], int]:
    """What happened, and the most that a kill cost a clock, in milliseconds."""
    with Server(folder, environment={"KYQUAN_RATE_LIMITS": "off"}) as server:
        server.await_engines(*list(GAMES)[:2])
        shares, idler, chance, cost = everyone(server), server.player("Chi"), random.Random(1), 0
        for done in trange(kills, unit="kill"):
            writers = [each for each, share in shares.items() if done < share * kills]
            cost = max(cost, crash_once(server, idler, writers, chance.uniform(0, 0.5)))
            for writer in writers:
                if done + 1 >= shares[writer] * kills:
                    writer.finish()
        check_ratings(folder / "data/kyquan.db")
    if "Traceback" in (log := server.log.read_text()):
        raise Lost(log[log.index("Traceback") :][:5000])
    return sum((each.counts for each in shares), Counter()), cost


@click.command(help=__doc__)
@click.option("--kills", default=50, type=click.IntRange(1, 5000))
def main(kills: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        counts, cost = run(Path(folder), kills)
    click.echo(f"{kills} kills lost nothing: {', '.join(f'{n} {x}' for x, n in counts.items())}")
    click.echo(f"A kill cost a running clock at most {cost} ms")
    if cost > _MOST_CLOCK_COST_MS:
        raise click.ClickException("That is more than a player may lose.")


if __name__ == "__main__":
    main()
