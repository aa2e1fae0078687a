"""Fit the curve from score to winning chance, for our engine and for its peer.

\b
    python -m tools.reviews.curve ../review-data

Levels 4 to 7 each play themselves, since they err as people do. Both engines score every
eighth position, and each curve is the one under which the results are likeliest. It resumes after
an interruption.
"""

import json
import random
from collections.abc import Sequence
from functools import partial
from math import log
from pathlib import Path
from typing import Any

import click
from tqdm import tqdm

from game.catalog import GAMES
from game.grading.chances import Curve
from game.rules import Side
from tools.engines import Engine
from tools.reviews.samples import PEERS, kept, play_game

Sample = tuple[int, float]  # a score, and the points that its side went on to take

_LEVELS = (5, 6, 7, 4)
_FIRST_SEED = 1000  # so that these are not the games on which agreement is measured
# Scores grow with depth, so each engine gets a like share of its nodes in a review.
_OUR_NODES, _PEER_SHARE = {"chess": 70_000, "xiangqi": 41_250}, 0.25
_EVERY, _LAST_PLY = 8, 120
_DECIDED = 1500


def sampled_game(game: str, engines: dict[str, Engine], seed: int) -> dict[str, Any]:
    rules = GAMES[game]
    line, outcome = play_game(rules, engines["ours"], _LEVELS[seed % len(_LEVELS)], seed)
    engines["ours"].send("setoption name Level value 10")
    plies = range(_EVERY + seed // len(_LEVELS) % _EVERY, min(len(line.moves), _LAST_PLY), _EVERY)
    nodes = {"ours": _OUR_NODES[game], "peer": PEERS[game].nodes * _PEER_SHARE}
    return {
        name: [
            (
                engine.think(line.start_fen, line.moves[:ply], f"nodes {nodes[name]:.0f}").score,
                outcome.points(Side.SECOND if ply % 2 else Side.FIRST),
            )
            for ply in plies
        ]
        for name, engine in engines.items()
    }


def fit(samples: Sequence[Sample]) -> Curve:
    def surprise(curve: Curve) -> float:
        shares = ((curve.chance(score) / 100, points) for score, points in undecided)
        return -sum(points * log(p) + (1 - points) * log(1 - p) for p, points in shares)

    undecided = [(score, points) for score, points in samples if abs(score) < _DECIDED]
    return min((Curve(score) for score in range(60, 1000, 5)), key=surprise)


def samples_by_game(folder: Path, game: str, engine: str) -> list[list[Sample]]:
    files = sorted(folder.glob(f"{game}-curve-*.json"))
    return [json.loads(file.read_text(encoding="utf-8"))[engine] for file in files]


def fitted(played: Sequence[list[Sample]]) -> Curve:
    return fit([sample for samples in played for sample in samples])


def summary(played: list[list[Sample]]) -> str:
    """The range comes from resampling whole games, since their positions share a result."""
    chance = random.Random(1)
    others = sorted(fitted(chance.choices(played, k=len(played))) for _ in range(19))
    return (
        f"75% at {fitted(played).three_to_one} (90% range {others[0].three_to_one} to"
        f" {others[-1].three_to_one}), from {sum(map(len, played))} positions"
        f" of {len(played)} games"
    )


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--games", default=160, help="Of each kind.")
def main(folder: Path, games: int) -> None:
    for game, (peer_name, *_) in PEERS.items():
        with Engine(game, "kyquan") as ours, Engine(game, peer_name) as peer:
            for seed in tqdm(range(_FIRST_SEED, _FIRST_SEED + games), desc=game, unit="game"):
                work = partial(sampled_game, game, {"ours": ours, "peer": peer}, seed)
                kept(folder / f"{game}-curve-{seed}.json", work)
        for engine, name in (("ours", "kyquan"), ("peer", peer_name)):
            click.echo(f"{game}, {name}: {summary(samples_by_game(folder, game, engine))}")


if __name__ == "__main__":
    main()
