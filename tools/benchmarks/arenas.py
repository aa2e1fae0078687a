"""How an arena pairs, and what a full one costs: python -m tools.benchmarks.arenas"""

import random
import statistics
import tempfile
import time
from pathlib import Path

from game.arena import entries, pairing, scoring, timing
from game.arena.arena import Arena
from game.match.clock import TimeControl
from game.match.pair import Pair
from game.match.referee import MINUTE
from game.rules import Outcome, Reason, Side
from tools.server import Server, wait_until


def simulate(count: int, seed: int) -> tuple[list[float], list[int], list[int]]:
    """The waits in seconds, the gaps in points, and the gaps from anyone in the arena."""
    chance = random.Random(seed)
    arena = Arena("Class", "chess", TimeControl(Pair(5 * MINUTE, 5 * MINUTE)), 45 * MINUTE)
    for user in range(1, count + 1):
        arena = entries.join(arena, user, str(user), 0)
    arena, strength = timing.start(arena), {each.id: chance.gauss() for each in arena.players}
    ends: dict[str, int] = {}
    waits: list[float] = []
    gaps, blind_gaps = list[int](), list[int]()
    for now in range(0, arena.duration, 1000):
        for board in [each for each in arena.boards if ends[each.game_id] <= now]:
            lead = strength[board.first] - strength[board.second] + chance.gauss()
            outcome = Outcome(Reason.RESIGNATION, Side.FIRST if lead > 0 else Side.SECOND)
            arena, _ = scoring.finish(arena, board.game_id, outcome, 40, now)
        games = {f"{now}.{pair.first.id}": pair for pair in pairing.pairs(arena, now)}
        for game_id, pair in games.items():
            ends[game_id] = now + chance.randint(2 * MINUTE, 9 * MINUTE)
            if now:
                waits += [(now - each.ready_at + scoring.REST) / 1000 for each in pair]
                gaps.append(abs(pair.first.points - pair.second.points))
                anyone = chance.choice([each for each in arena.players if each != pair.first])
                blind_gaps.append(abs(pair.first.points - anyone.points))
        arena = pairing.begin(arena, games.items(), now)
    return waits, gaps, blind_gaps


def start_a_full_arena(server: Server) -> None:
    teacher = server.player("Teacher", "long enough")
    terms = {"name": "Full", "game": "chess", "minutes": 30, "clock": {"initial": 300}}
    path = f"arenas/{teacher.post('arenas', **terms)['id']}"
    for number in range(entries.MOST_PLAYERS):
        server.player(f"Pupil {number}").post(f"{path}/join")
    wait_until(lambda: teacher.http.get(f"{server.url}/arenas").ok)  # so that a helper is ready
    answers, began = [], time.perf_counter()

    def is_paired() -> bool:
        asked = time.perf_counter()
        boards = teacher.get(path)["boards"]
        answers.append(time.perf_counter() - asked)
        return 2 * len(boards) == entries.MOST_PLAYERS

    teacher.post(f"{path}/start")
    wait_until(is_paired)
    print(
        f"{entries.MOST_PLAYERS} players have boards after {time.perf_counter() - began:.2f} s."
        f" A poll meanwhile: median {1000 * statistics.median(answers):.0f} ms,"
        f" slowest {1000 * max(answers):.0f} ms."
    )


def main() -> None:
    for count in (10, 30, 100):
        runs = [simulate(count, seed) for seed in range(10)]
        waits, gaps, blind = ([each for run in runs for each in run[part]] for part in range(3))
        print(
            f"{count} players: median wait {statistics.median(waits):.0f} s,"
            f" 95% within {statistics.quantiles(waits, n=20)[-1]:.0f} s, mean gap"
            f" {statistics.mean(gaps):.1f} points, against {statistics.mean(blind):.1f} at random"
        )
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        server.await_engines()
        start_a_full_arena(server)


if __name__ == "__main__":
    main()
