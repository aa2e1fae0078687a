"""Train a game's network on generated positions.

    python -m tools.training.train chess DATA... --out game/engine/chess/network.npz

A checkpoint is kept beside the output, so the same command resumes an interrupted run.
"""

from math import cos, pi
from pathlib import Path
from typing import Any, NamedTuple

import click
import numpy as np
from tqdm import tqdm

from game.catalog import GAMES
from game.engine.network_file import ACTIVATION_SCALE, BUCKETS, OUTPUT_SCALE, SCORE_SCALE, WIDTH
from tools.training.files import grid_of, read_columns
from tools.training.gradients import Floats, Positions, Weights, adam_step, add_gradients

_BATCH = 4096
# Material is where learning starts, in hundredths of a pawn.
_START_VALUES = {
    "chess": {"p": 90, "n": 300, "b": 310, "r": 450, "q": 850, "k": 0},
    "xiangqi": {"p": 90, "a": 170, "b": 180, "n": 420, "c": 440, "r": 950, "k": 0},
}


class Shares(NamedTuple):
    """How much of a position's target comes from each source beside the teacher's score."""

    result: float
    peer: float


def load_positions(files: list[Path], kinds: str, shares: Shares) -> Positions:
    """Each position as its first player's features, with the chance of winning to learn."""
    parts = [_read_file(file, kinds, shares) for file in tqdm(files, desc="Reading")]
    return Positions(*(np.concatenate(column) for column in zip(*parts, strict=True)))


def _read_file(file: Path, kinds: str, shares: Shares) -> Positions:
    columns = read_columns(file)
    boards, sides, scores, results = (columns[k] for k in ("boards", "sides", "scores", "results"))
    if shares.peer:
        if "peer_scores" not in columns:
            raise click.ClickException(f"{file} needs tools.training.second_opinion first.")
        scores = (1 - shares.peer) * scores + shares.peer * columns["peer_scores"]
    rows = np.full(256, -1, np.int16)
    rows[list((kinds.upper() + kinds).encode())] = range(2 * len(kinds))
    pieces, squares = rows[boards], boards.shape[1]
    features = np.where(pieces >= 0, pieces * squares + np.arange(squares, dtype=np.int16), -1)
    features = np.sort(features, axis=1)[:, :-33:-1]  # the pieces first, then -1
    by_score = 1 / (1 + np.exp(-scores / SCORE_SCALE))
    by_result = (1 + np.where(sides, -results, results)) / 2
    targets = (1 - shares.result) * by_score + shares.result * by_result
    return Positions(np.ascontiguousarray(features), sides, targets.astype(np.float32))


def views(kinds: int, files: int, ranks: int) -> np.ndarray[Any, Any]:
    """What a feature becomes: by whether the files are mirrored, then by whose view it is."""
    own = np.arange(2 * kinds * ranks * files, dtype=np.int16).reshape(2, kinds, ranks, files)
    both = np.stack([own, own[::-1, :, ::-1]])
    return np.stack([both, both[..., ::-1]]).reshape(2, 2, -1)


def first_weights(game: str, squares: int) -> Weights:
    values, chance = _START_VALUES[game].values(), np.random.default_rng(0)
    material = np.repeat([*values, *(-value for value in values)], squares) / SCORE_SCALE / 2
    arrays = (
        chance.normal(0, 0.03, (len(material), WIDTH)),
        np.full(WIDTH, 0.15),
        chance.normal(0, 0.05, (BUCKETS, 2, WIDTH)),
        np.zeros(BUCKETS),
        material,
    )
    return Weights(*(array.astype(np.float32) for array in arrays))


def weights_in(file: Path) -> Weights:
    """The reverse of `export`."""
    saved = read_columns(file)
    arrays = (
        saved["features"].reshape(-1, WIDTH) / ACTIVATION_SCALE,
        saved["biases"] / ACTIVATION_SCALE,
        saved["outputs"] / OUTPUT_SCALE,
        saved["output_biases"] / SCORE_SCALE,
        saved["linear"].ravel() / SCORE_SCALE,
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
@click.option("--start", type=click.Path(path_type=Path, exists=True), help="A network to improve.")
@click.option("--epochs", default=15)
@click.option("--rate", default=0.002, help="The learning rate at the start.")
@click.option("--result-share", default=0.2, help="The game's result, beside the teacher's score.")
@click.option("--peer-share", default=0.0, help="The second opinion, beside the teacher's score.")
@click.option("--mirror", default=0.5, help="The share of positions seen with the files mirrored.")
def main(
    game: str,
    folders: tuple[Path, ...],
    out: Path,
    start: Path | None,
    epochs: int,
    rate: float,
    result_share: float,
    peer_share: float,
    mirror: float,
) -> None:
    kinds, grid = "".join(_START_VALUES[game]), grid_of(game)
    files, ranks, shares = grid.files, grid.ranks, Shares(result_share, peer_share)
    paths = [path for folder in folders for path in sorted(folder.glob("*.npz"))]
    if len(paths) < 2:
        raise click.ClickException("Training needs two files or more: one is held out.")
    held_out, positions = (load_positions(p, kinds, shares) for p in (paths[-1:], paths[:-1]))
    view = views(len(kinds), files, ranks)

    weights = weights_in(start) if start else first_weights(game, files * ranks)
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
