"""The engine's speed beside a native engine's, and what a process of it costs.

python -m tools.benchmarks.engine [--cold]
"""

import os
import resource
import tempfile
import time
from statistics import median

import click
import psutil

from game.catalog import GAMES
from tools.engines import Engine

_PEERS = {"chess": "stockfish", "xiangqi": "fairy-stockfish"}
_PERFT_DEPTHS = {"chess": 6, "xiangqi": 4}
# The positions searched: these many plies into a game that the peer plays against itself.
_PLIES = (0, 15, 30, 45, 60)


def search_speed(engine: Engine, fen: str, moves: list[str]) -> float:
    nodes, seconds = 0, 0.0
    for plies in _PLIES:
        engine.new_game()
        began = time.perf_counter()
        nodes += engine.think(fen, moves[:plies], "movetime 300").nodes
        seconds += time.perf_counter() - began
    return nodes / seconds


def perft_speed(engine: Engine, depth: int) -> float:
    began = time.perf_counter()
    last = engine.ask(f"position startpos\ngo perft {depth}", "Nodes searched")[-1]
    return int(last.split()[-1]) / (time.perf_counter() - began)


def seconds_to_first_move(game: str) -> float:
    began = time.perf_counter()
    with Engine(game, "kyquan") as engine:
        engine.think(GAMES[game].start_fen, [], "depth 5")
        return time.perf_counter() - began


def compare(name: str, rounds: list[tuple[float, float]]) -> None:
    ours, theirs = (median(each) / 1e6 for each in zip(*rounds, strict=True))
    ratio = median(own / other for own, other in rounds)
    click.echo(f"  {name}: {ours:.2f}M against {theirs:.2f}M a second, {ratio:.2f} times")


@click.command(help=__doc__)
@click.option("--rounds", default=5, help="The engines take turns, and the median is shown.")
@click.option("--cold", is_flag=True, help="Also time a compile from nothing.")
def main(rounds: int, cold: bool) -> None:
    for game, peer in _PEERS.items():
        click.echo(f"{game}, beside {peer}")
        fen, depth = GAMES[game].start_fen, _PERFT_DEPTHS[game]
        with Engine(game, "kyquan") as ours, Engine(game, peer) as theirs:
            moves: list[str] = []
            while len(moves) < max(_PLIES):
                moves.append(theirs.think(fen, moves, "depth 8").move)
            turns = range(rounds)
            compare(
                "search",
                [(search_speed(ours, fen, moves), search_speed(theirs, fen, moves)) for _ in turns],
            )
            compare(
                "perft", [(perft_speed(ours, depth), perft_speed(theirs, depth)) for _ in turns]
            )
            click.echo(
                f"  memory: {psutil.Process(ours.process.pid).memory_info().rss / 1e6:.0f} MB"
            )
        click.echo(
            f"  first move, warm: {median(seconds_to_first_move(game) for _ in turns):.2f} s"
        )
    if cold:
        with tempfile.TemporaryDirectory() as os.environ["KYQUAN_CACHE_DIR"]:
            for game in _PEERS:
                click.echo(f"{game}, first move, cold: {seconds_to_first_move(game):.0f} s")
        most = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024
        click.echo(f"The most that any process held, compiling included: {most / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
