"""Train a game's network on generated positions.

    python -m tools.training.train chess DATA... --out game/engine/chess/network.npz

A checkpoint is kept beside the output, so the same command resumes an interrupted run.
"""

from math import cos, pi
from pathlib import Path
from typing import Any

import click
import numpy as np
from tqdm import tqdm

from game.catalog import GAMES
from game.engine.network_file import ACTIVATION_SCALE, BUCKETS, OUTPUT_SCALE, SCORE_SCALE, WIDTH
from tools.training.gradients import Floats, Positions, Weights, adam_step, add_gradients

_BATCH = 4096
# Material is where learning starts, in hundredths of a pawn.
_START_VALUES = {
    "chess": {"p": 90, "n": 300, "b": 310, "r": 450, "q": 850, "k": 0},
    "xiangqi": {"p": 90, "a": 170, "b": 180, "n": 420, "c": 440, "r": 950, "k": 0},
}


def load_positions(files: list[Path], kinds: str, result_share: float) -> Positions:
    """Each position as its first player's features, with the chance of winning to learn."""
    parts = [_read_file(file, kinds, result_share) for file in tqdm(files, desc="Reading")]
    return Positions(*(np.concatenate(column) for column in zip(*parts, strict=True)))


def _read_file(file: Path, kinds: str, result_share: float) -> Positions:
    with np.load(file) as data:
        boards, sides, scores, results = (data[k] for k in ("boards", "sides", "scores", "results"))
    rows = np.full(256, -1, np.int16)
    rows[list((kinds.upper() + kinds).encode())] = range(2 * len(kinds))
    pieces, squares = rows[boards], boards.shape[1]
    features = np.where(pieces >= 0, pieces * squares + np.arange(squares, dtype=np.int16), -1)
    features = np.sort(features, axis=1)[:, :-33:-1]  # the pieces first, then -1
    by_score = 1 / (1 + np.exp(-scores / SCORE_SCALE))
    by_result = (1 + np.where(sides, -results, results)) / 2
    targets = (1 - result_share) * by_score + result_share * by_result
    return Positions(np.ascontiguousarray(features), sides, targets.astype(np.float32))


def views(kinds: int, files: int, ranks: int) -> np.ndarray[Any, Any]:
    """What a feature becomes: by whether the files are mirrored, then by whose view it is."""
    own = np.arange(2 * kinds * ranks * files, dtype=np.int16).reshape(2, kinds, ranks, files)
    both = np.stack([own, own[::-1, :, ::-1]])
    return np.stack([both, both[..., ::-1]]).reshape(2, 2, -1)


def first_weights(values: list[int], squares: int, chance: np.random.Generator) -> Weights:
    material = np.repeat([*values, *(-value for value in values)], squares) / SCORE_SCALE / 2
    arrays = (
        chance.normal(0, 0.03, (len(material), WIDTH)),
        np.full(WIDTH, 0.15),
        chance.normal(0, 0.05, (BUCKETS, 2, WIDTH)),
        np.zeros(BUCKETS),
        material,
    )
    return Weights(*(array.astype(np.float32) for array in arrays))


def export(weights: Weights, kinds: str, shape: tuple[int, int], out: Path) -> None:
    def whole(array: Floats, scale: int) -> np.ndarray[Any, Any]:
        return np.round(array * scale).astype(np.int16)

    by_piece = (2, len(kinds), *shape)
    np.savez_compressed(
        out,
        kinds=kinds,
        features=whole(weights.features, ACTIVATION_SCALE).reshape(*by_piece, WIDTH),
        biases=whole(weights.biases, ACTIVATION_SCALE),
        outputs=whole(weights.outputs, OUTPUT_SCALE),
        output_biases=whole(weights.output_biases, SCORE_SCALE),
        linear=whole(weights.linear, SCORE_SCALE).reshape(by_piece),
    )


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("game", type=click.Choice(list(GAMES)))
@click.argument("folders", nargs=-1, required=True, type=click.Path(path_type=Path, exists=True))
@click.option("--out", required=True, type=click.Path(path_type=Path))
@click.option("--epochs", default=15)
@click.option("--rate", default=0.002, help="The learning rate at the start.")
@click.option("--result-share", default=0.2, help="The game's result, beside the teacher's score.")
@click.option("--mirror", default=0.5, help="The share of positions seen with the files mirrored.")
def main(
    game: str,
    folders: tuple[Path, ...],
    out: Path,
    epochs: int,
    rate: float,
    result_share: float,
    mirror: float,
) -> None:
    kinds, rules = "".join(_START_VALUES[game]), GAMES[game]
    ranks = rules.start_fen.count("/") + 1
    files = len(rules.parse_fen(rules.start_fen).board) // ranks
    paths = [path for folder in folders for path in sorted(folder.glob("*.npz"))]
    if len(paths) < 2:
        raise click.ClickException("Training needs two files or more: one is held out.")
    held_out, positions = (load_positions(p, kinds, result_share) for p in (paths[-1:], paths[:-1]))
    view = views(len(kinds), files, ranks)

    weights = first_weights(
        [*_START_VALUES[game].values()], files * ranks, np.random.default_rng(0)
    )
    gradients, means, squares = (Weights(*map(np.zeros_like, weights)) for _ in range(3))
    state, checkpoint, done = [*weights, *means, *squares], out.with_suffix(".checkpoint.npz"), 0
    if checkpoint.exists():
        with np.load(checkpoint) as saved:
            done = int(saved["done"])
            for index, array in enumerate(state):
                array[...] = saved[f"arr_{index}"]

    for epoch in tqdm(range(done, epochs), desc="Training", initial=done, total=epochs):
        chance = np.random.default_rng(epoch)
        batches = np.array_split(
            chance.permutation(len(positions.sides)), 1 + len(positions.sides) // _BATCH
        )
        loss = 0.0
        for index, batch in enumerate(batches):
            progress = (epoch + index / len(batches)) / epochs
            step = rate * min(100 * progress, 1) * (0.51 + 0.49 * cos(pi * progress))
            mirrored = (chance.random(len(batch)) < mirror).astype(np.uint8)
            loss += add_gradients(weights, gradients, positions, batch, mirrored, view) / len(
                batches
            )
            for arrays in zip(weights, gradients, means, squares, strict=True):
                adam_step(step, *(array.reshape(-1) for array in arrays))
        everything = np.arange(len(held_out.sides))
        unused = Weights(*map(np.zeros_like, weights))
        check = add_gradients(weights, unused, held_out, everything, 0 * held_out.sides, view)
        tqdm.write(f"Epoch {epoch + 1}: loss {loss:.5f}, held out {check:.5f}")
        draft = out.with_suffix(".part.npz")
        np.savez(draft, *state, done=epoch + 1)
        draft.replace(checkpoint)
    export(weights, kinds, (ranks, files), out)
    checkpoint.unlink()


if __name__ == "__main__":
    main()
