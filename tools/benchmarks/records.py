"""Reading chess PGN beside python-chess, and how time and memory grow with a file.

python -m tools.benchmarks.records
"""

import io
import random
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from statistics import median

import chess.pgn
import click

from game.catalog import GAMES
from game.records.reading import read_games
from game.records.record import Ply, Record
from game.records.writing import as_pgn


def random_games(count: int) -> bytes:
    rules, chance, texts = GAMES["chess"], random.Random(1), []
    for _ in range(count):
        position = rules.parse_fen(rules.start_fen)
        plies: list[Ply] = []
        while len(plies) < 80 and position.legal_moves:
            plies.append(Ply(chance.choice(position.legal_moves)))
            position = position.after(plies[-1].move)
        texts.append(as_pgn(Record("chess", rules.start_fen, plies)))
    return "".join(texts).encode()


def ours(data: bytes) -> None:
    if any(reading.faults for reading in read_games(io.BytesIO(data))):
        raise click.ClickException("A game was misread.")


def theirs(data: bytes) -> None:
    file = io.StringIO(data.decode())
    while chess.pgn.read_game(file):
        pass


def seconds(work: Callable[[], None]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def peak_megabytes(data: bytes) -> float:
    tracemalloc.start()
    ours(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def main() -> None:
    small = random_games(200)
    rounds = [(seconds(partial(ours, small)), seconds(partial(theirs, small))) for _ in range(5)]
    own, speed = median(each for each, _ in rounds), median(peer / own for own, peer in rounds)
    click.echo(f"{200 / own:.0f} games a second, {speed:.2f} times python-chess's speed")
    click.echo(
        f"Ten times the games take {seconds(partial(ours, small * 10)) / own:.1f} times as long"
    )
    click.echo(
        f"Peak memory: {peak_megabytes(small):.1f} MB, then {peak_megabytes(small * 10):.1f} MB"
    )


if __name__ == "__main__":
    main()
