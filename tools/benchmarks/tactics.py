"""How many test positions the engine solves.

\b
    python -m tools.benchmarks.tactics chess wac.epd --movetime 1000
    python -m tools.benchmarks.tactics xiangqi mates.jsonl --movetime 500

An .epd line names its best moves after `bm`. A .jsonl line has `fen` and `mate_in`, and is solved
when the engine reports a mate no longer than that.
"""

import json
from pathlib import Path

import click
from tqdm import tqdm

from game.catalog import GAMES
from tools.engines import MATE, Engine


def is_solved(engine: Engine, game: str, case: str, limit: str) -> bool:
    engine.new_game()
    if case.startswith("{"):
        mate = json.loads(case)
        return bool(engine.think(mate["fen"], [], limit).score >= MATE - mate["mate_in"])
    rules = GAMES[game]
    fen, _, operations = case.partition(" bm ")
    position = rules.set_up(" ".join(fen.split()[:4]))
    best = [
        rules.read_move(position, text, rules.notations[0])
        for text in operations.split(";")[0].split()
    ]
    return engine.think(position.fen, [], limit).move in best


@click.command(help=__doc__)
@click.argument("game", type=click.Choice(list(GAMES)))
@click.argument("file", type=click.Path(path_type=Path, exists=True))
@click.option("--movetime", default=1000, help="In milliseconds.")
@click.option("--engine", "spec", default="kyquan")
def main(game: str, file: Path, movetime: int, spec: str) -> None:
    cases = [line for line in file.read_text(encoding="utf-8-sig").splitlines() if line.strip()]
    with Engine(game, spec) as engine:
        limit = f"movetime {movetime}"
        missed = [case for case in tqdm(cases) if not is_solved(engine, game, case, limit)]
    for case in missed:
        click.echo(f"Missed: {case}")
    click.echo(f"Solved {len(cases) - len(missed)} of {len(cases)}")


if __name__ == "__main__":
    main()
