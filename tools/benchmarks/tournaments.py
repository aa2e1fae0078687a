"""How long a Swiss round takes to start, what a live game feels, and agreement with py4swiss.

python -m tools.benchmarks.tournaments speed
python -m tools.benchmarks.tournaments agreement
"""

import random
import tempfile
import time
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

import click
import psutil

from game.rules import Refusal
from game.tournament import pairing
from tools.server import Json, Player, Server
from tools.simulated_events import new_event, paired_by_py4swiss, played, with_comings_and_goings


@click.group()
def main() -> None:
    pass


@main.command()
@click.option("--players", default=200)
@click.option("--rounds", default=9)
def speed(players: int, rounds: int) -> None:
    """Every player has a screen, so each round also opens a game for each board."""
    chance = random.Random(1)
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder), environment={"KYQUAN_RATE_LIMITS": "off"}) as server,
        ThreadPoolExecutor() as threads,
    ):
        server.await_engines()
        organiser, onlooker = server.player("Organiser", "long enough"), server.player("An")
        terms = {"name": "Open", "game": "chess", "system": "swiss", "rounds": rounds}
        path = f"tournaments/{organiser.post('tournaments', **terms)['id']}"
        for number in range(players):
            server.player(f"Player {number}").post(f"{path}/join")
        for number in range(1, rounds + 1):
            state = onlooker.post("games", game="chess", opponent="self")
            onlooker.call("watch", state)
            began, used = time.perf_counter(), processor_seconds(server)
            paired = threads.submit(organiser.post, f"{path}/rounds")
            slowest = slowest_move(onlooker, state, paired)
            click.echo(
                f"Round {number}: {time.perf_counter() - began:.2f} s"
                f" ({processor_seconds(server) - used:.2f} s of processor time);"
                f" the slowest move in another game took {1000 * slowest:.0f} ms"
            )
            for board in paired.result()["rounds"][-1][: players // 2]:
                result = chance.choice(["1-0", "1-0", "0-1", "0-1", "1/2-1/2"])
                organiser.post(f"{path}/results", round=number, board=board["board"], result=result)


def processor_seconds(server: Server) -> float:
    """With that of the children that have ended."""
    return float(sum(psutil.Process(server.process.pid).cpu_times()[:4]))


def slowest_move(player: Player, state: Json, until: Future[Json]) -> float:
    slowest = 0.0
    while not until.done():
        began = time.perf_counter()
        if state["moves"]:
            state = player.act(state, "offer", what="takeback")["state"]
        else:
            state = player.move(state, "e2e4")
        slowest = max(slowest, time.perf_counter() - began)
        time.sleep(0.02)
    return slowest


@main.command()
@click.option("--events", default=315)
def agreement(events: int) -> None:
    """Events of 2 to 64 players and up to 9 rounds, with absences, late entries and forfeits."""
    same = compared = impossible = 0
    for seed in range(events):
        chance = random.Random(seed)
        event = new_event("swiss", 2 + seed % 63, swiss_rounds=chance.randint(4, 9))
        for _ in range(event.swiss_rounds):
            event = with_comings_and_goings(event, chance)
            if sum(each.attendance == "present" for each in event.entrants) < 2:
                break
            try:
                boards = pairing.next_round(event)
            except Refusal:
                boards = ()
            compared += 1
            ours = [(each.first, each.second) for each in boards]
            same += ours == (paired_by_py4swiss(event) or [])
            if not boards:
                impossible += 1
                break
            event = played(event, boards, chance)
    click.echo(f"{same} of {compared} rounds are the same in every board, colour and bye")
    click.echo(f"{impossible} of them have no legal pairing")


if __name__ == "__main__":
    main()
