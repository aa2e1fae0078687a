"""Kill a busy server at random moments, and check after each restart that nothing was lost.

python -m tools.benchmarks.crashes [--kills 50]
"""

import random
import sqlite3
import tempfile
import threading
import time
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path

import click
import psutil
import requests
import websocket
from socketio.exceptions import SocketIOError

from game.catalog import GAMES
from game.rules import Side
from tools.server import Json, Player, Server, have_ended, wait_until

_MOST_CLOCK_COST_MS = 3000


class Lost(Exception):
    """The server broke a promise."""


class Table:
    """Plays without a pause, and remembers what the server has acknowledged."""

    def __init__(self, players: list[Player], game: str, level: int | None, seed: int) -> None:
        self.players, self.game, self.level = players, game, level
        self.chance = random.Random(seed)
        self.acknowledged: dict[str, Json] = {}  # by game, since the last check
        self.unanswered: str | None = None  # a move, or "resign"
        self.counts: Counter[str] = Counter()
        self._begin()

    def _begin(self) -> None:
        host, clock = self.players[0], {"initial": 3600}
        if self.level:
            out_of_book = next(iter(GAMES[self.game].handicaps.values()))[Side.FIRST]
            terms = {"opponent": "computer", "level": self.level, "fen": out_of_book}
            self._note(host.post("games", game=self.game, clock=clock, **terms))
        else:
            room = host.post("games", game=self.game, clock=clock, opponent="friend", rated=True)
            self._note(self.players[1].post(f"games/{room['id']}/join"))

    def _note(self, state: Json) -> None:
        self.state = self.acknowledged[state["id"]] = state
        self.unanswered = None

    @property
    def awaits_computer(self) -> bool:
        return bool(self.level and self.state["turn"] == "second" and not self.state["outcome"])

    def play(self, is_killed: threading.Event) -> None:
        lost_wire = (
            OSError,
            requests.RequestException,
            SocketIOError,
            websocket.WebSocketException,
        )
        with suppress(*lost_wire):
            while not is_killed.is_set():
                self._take_turn()

    def _take_turn(self) -> None:
        state = self.state
        if state["outcome"]:
            self._begin()
        elif self.awaits_computer:
            time.sleep(0.05)
            self._note(self.players[0].get(f"games/{state['id']}"))
        else:
            player = self.players[state["turn"] == "second"]
            is_ending = state["plies"] >= 2 and self.chance.random() < 0.2 and not self.level
            move = self.unanswered = "resign" if is_ending else self.chance.choice(state["legal"])
            kind = "resign" if is_ending else "move"
            self._note(player.act(state, kind, step=state["step"], move=move)["state"])
            self.counts["endings" if is_ending else "moves"] += 1

    def check(self) -> None:
        """After a restart, each game is as acknowledged, or one unanswered command further on."""
        self.counts["searches cut short"] += self.awaits_computer
        self.counts["endings cut short"] += self.unanswered == "resign"
        self.counts["moves cut short"] += self.unanswered not in (None, "resign")
        for game_id, before in self.acknowledged.items():
            after = self.players[0].get(f"games/{game_id}")
            kept, added = after["moves"][: before["plies"]], after["moves"][before["plies"] :]
            by_people = [
                m for ply, m in enumerate(added, before["plies"]) if not (self.level and ply % 2)
            ]
            is_same_ending = before["outcome"] in (None, after["outcome"])
            if (
                kept != before["moves"]
                or by_people not in ([], [self.unanswered])
                or not is_same_ending
            ):
                raise Lost(f"Acknowledged {before}, but found {after}")
        self.acknowledged = {}

        def has_resumed() -> bool:
            self._note(self.players[0].get(f"games/{self.state['id']}"))
            return not self.awaits_computer

        wait_until(has_resumed, seconds=60)


def seat_everyone(server: Server) -> list[Table]:
    tables = []
    for number, level in enumerate([None, None, None, None, 10, 3]):
        players = [server.player(f"{side} {number}", "long enough") for side in ("An", "Bình")]
        tables.append(Table(players, list(GAMES)[number % 2], level, number))
    return tables


def crash_once(server: Server, tables: list[Table], chance: random.Random) -> int:
    """Returns the milliseconds that it cost a running clock."""
    idler = server.player("Chi")
    timed = idler.post("games", game="chess", opponent="self", clock={"initial": 600})
    timed = idler.move(idler.move(timed, "e2e4"), "e7e5")
    clock_started, is_killed = time.monotonic(), threading.Event()
    threads = [threading.Thread(target=table.play, args=[is_killed]) for table in tables]
    for thread in threads:
        thread.start()
    time.sleep(chance.uniform(0.3, 1.5))
    engines = psutil.Process(server.process.pid).children()
    spent = time.monotonic() - clock_started
    server.kill()
    is_killed.set()
    for thread in threads:
        thread.join()
    server.start()
    cost = idler.get(f"games/{timed['id']}")["times"]["elapsed_ms"] - round(1000 * spent)
    wait_until(lambda: have_ended(engines))
    for table in tables:
        for player in table.players:
            player.disconnect()
        table.check()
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
        server.await_engines()
        tables, chance = seat_everyone(server), random.Random(1)
        cost = max(crash_once(server, tables, chance) for _ in range(kills))
        check_ratings(folder / "data/kyquan.db")
    if "Traceback" in (log := server.log.read_text()):
        raise Lost(log)
    return sum((table.counts for table in tables), Counter()), cost


@click.command(help=__doc__)
@click.option("--kills", default=50, type=click.IntRange(1, 500))
def main(kills: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        counts, cost = run(Path(folder), kills)
    click.echo(f"{kills} kills lost nothing: {', '.join(f'{n} {x}' for x, n in counts.items())}")
    click.echo(f"A kill cost a running clock at most {cost} ms")
    if cost > _MOST_CLOCK_COST_MS:
        raise click.ClickException("That is more than a player may lose.")


if __name__ == "__main__":
    main()
