"""How long a Swiss round takes to start, what a live game feels, and agreement with FIDE.

python -m tools.benchmarks.tournaments speed
KYQUAN_FIDE_CHECKER=FOLDER python -m tools.benchmarks.tournaments agreement
"""

import random
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from math import ceil
from pathlib import Path

import click
import psutil

from game.rules import Refusal
from game.tournament import entries, pairing, sections
from game.tournament.event import Details, Event, Section
from game.tournament.standings import standings
from kyquan.accounts import users
from kyquan.factory import create_app
from kyquan.play import timekeeper
from kyquan.settings import Settings
from kyquan.tournaments import service
from tools import fide_checker
from tools.server import Json, Player, Server
from tools.simulated_events import new_event, played, with_comings_and_goings, with_requested_byes


@click.group()
def main() -> None:
    pass


@main.command()
@click.option("--players", default=[50, 500], multiple=True)
@click.option("--per-section", default=63)
def speed(players: list[int], per_section: int) -> None:
    """Every player has a screen, so each round also opens a game for each board."""
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor() as threads:
        (data := Path(folder, "data")).mkdir()
        with create_app(Settings(data)).app_context():
            owner = users.register("Organiser", "long enough", None)
            guests = [users.name_guest(f"Player {at}", None).id for at in range(max(players))]
            stored = [
                (size, service.create(owner, event, timekeeper.now()))
                for size in (2, *players)
                for event in before_rounds(guests[:size], ceil(size / per_section))
            ]
        with Server(Path(folder), environment={"KYQUAN_RATE_LIMITS": "off"}) as server:
            organiser, onlooker = server.player("Guest"), server.player("An")
            organiser.post("login", name="Organiser", password="long enough")  # noqa: S106
            for size, event_id in stored:
                state = onlooker.post("games", game="chess", opponent="self")
                onlooker.call("watch", state)
                began, used = time.perf_counter(), processor_seconds(server)
                paired = threads.submit(organiser.post, f"tournaments/{event_id}/rounds")
                slowest = slowest_move(onlooker, state, paired)
                took, used = time.perf_counter() - began, processor_seconds(server) - used
                if size > 2:  # the first only starts a helper process
                    click.echo(
                        f"{size} players, round {paired.result()['round']}:"
                        f" {took:.2f} s, {1000 * took / size:.1f} ms a player"
                        f" ({1000 * used / size:.1f} ms of processor time);"
                        f" the slowest move in another game took {1000 * slowest:.0f} ms"
                    )


def before_rounds(user_ids: list[int], count: int) -> Iterator[Event]:
    """A Swiss in that many sections, as it stands before rounds 1, 5 and 9."""
    chance, ages = random.Random(1), [Section(n + 1, f"{n}", None, 2000 + n) for n in range(count)]
    event = sections.arrange(new_event("swiss", 0, swiss_rounds=9), ages)
    for at, user_id in enumerate(user_ids):
        event = entries.add(event, [(f"Player {at}", Details(2000 + at % count))], user_id)
    yield event
    for number in range(2, min(10, len(user_ids))):
        for part in map(event.part, event.groups()):
            event = event.with_part(played(part, pairing.next_round(part), chance))
        if number in (5, 9):
            yield event


def processor_seconds(server: Server) -> float:
    """With that of its helpers."""
    process = psutil.Process(server.process.pid)
    return float(sum(sum(each.cpu_times()[:2]) for each in (process, *process.children())))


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
@click.option("--events", default=63)
def agreement(events: int) -> None:
    """Events of 2 to 64 players and up to 9 rounds, with byes, late entries and forfeits."""
    same = compared = impossible = ranked_alike = finished = 0
    for seed in range(events):
        chance = random.Random(seed)
        codes = tuple(chance.sample(list(fide_checker.CODES), 4))
        event = new_event(
            "swiss", 2 + seed % 63, swiss_rounds=chance.randint(4, 9), tiebreaks=codes
        )
        for _ in range(event.swiss_rounds):
            event = with_requested_byes(with_comings_and_goings(event, chance), chance)
            if sum(map(event.plays_next, event.entrants)) < 2:
                break
            try:
                boards = pairing.next_round(event)
            except Refusal:
                boards = ()
            compared += 1
            if {(each.first, each.second) for each in boards} == fide_checker.pairs(event):
                same += 1
            else:
                click.echo(f"Event {seed} differs in round {len(event.rounds) + 1}")
            if not boards:
                impossible += 1
                break
            event = played(event, boards, chance)
        else:
            finished += 1
            ours = {row.entrant.id: row.rank for row in standings(event)}
            ranked_alike += ours == fide_checker.ranks(event)
    click.echo(f"{ranked_alike} of {finished} final standings are the same in every rank")
    click.echo(f"{same} of {compared} rounds are the same in every pair, colour and bye")
    click.echo(f"{impossible} of them have no legal pairing")


if __name__ == "__main__":
    main()
