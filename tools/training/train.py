"""Train a game's network on generated positions.

    python -m tools.training.train chess DATA... --out game/engine/chess/network.npz

A checkpoint is kept beside the output, so the same command resumes an interrupted run.
"""

from collections.abc import Iterator
from itertools import count
from math import cos, pi
from pathlib import Path

import click
import numpy as np
from tqdm import tqdm

from game.engine.network_file import SCORE_SCALE, WIDTH
from tools.training.files import Positions, count_positions, read_positions
from tools.training.gradients import Floats, Weights, adam_step, add_gradients
from tools.training.weights import GAMES, encoding_of, first_weights, read_weights, write_weights

_BATCH = 8192
_BLOCK = 1024  # positions that are read together
_BLOCKS_IN_MEMORY = 1024
Block = tuple[Path, int]


def batches(game: str, blocks: list[Block], seed: int) -> Iterator[Positions]:
    """Every position once, shuffled, with only some in memory at a time."""

    def read_block(block: Block) -> Positions:
        return read_positions(game, block[0], block[1], _BLOCK)

    chance = np.random.default_rng(seed)
    for part in np.array_split(
        chance.permutation(len(blocks)), 1 + len(blocks) // _BLOCKS_IN_MEMORY
    ):
        held = np.concatenate([read_block(blocks[index]) for index in part])
        for chosen in np.array_split(chance.permutation(len(held)), 1 + len(held) // _BATCH):
            yield held.take(chosen)


def targets(batch: Positions, result_share: float) -> Floats:
    """The chance of winning to learn, for the side to move."""
    by_score = 1 / (1 + np.exp(-batch["score"] / SCORE_SCALE))
    by_result = (1 + np.where(batch["side"], -batch["result"], batch["result"])) / 2
    return np.asarray((1 - result_share) * by_score + result_share * by_result, np.float32)


class Trainer:
    def __init__(self, game: str, weights: Weights, result_share: float) -> None:
        self.weights, self.encoding, self.result_share = weights, encoding_of(game), result_share
        self.gradients, self.means, self.squares = (
            Weights(*map(np.zeros_like, weights)) for _ in range(3)
        )
        # What all zones have in common is learnt once more, from all of them, which is quicker.
        self.common = np.zeros((4, len(weights.linear) * WIDTH), np.float32)
        self.arrays = [*weights, *self.means, *self.squares, self.common]

    def loss(self, batch: Positions, gradients: Weights) -> float:
        wanted = targets(batch, self.result_share)
        return add_gradients(self.weights, gradients, self.encoding, batch, wanted)

    def learn(self, batch: Positions, rate: float) -> float:
        loss = self.loss(batch, self.gradients)
        step, gradient, *moments = self.common
        self.gradients.features.reshape(-1, len(step)).sum(axis=0, out=gradient)
        step.fill(0)
        adam_step(np.float32(rate), step, gradient, *moments)
        self.weights.features.reshape(-1, len(step))[:] += step
        for arrays in zip(self.weights, self.gradients, self.means, self.squares, strict=True):
            own_rate = rate / 2 if arrays[0] is self.weights.features else rate
            adam_step(np.float32(own_rate), *(array.reshape(-1) for array in arrays))
        return loss


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("game", type=click.Choice(GAMES))
@click.argument("folders", nargs=-1, required=True, type=click.Path(path_type=Path, exists=True))
@click.option("--out", required=True, type=click.Path(path_type=Path))
@click.option("--start", type=click.Path(path_type=Path, exists=True), help="A network to improve.")
@click.option("--epochs", default=5)
@click.option("--rate", default=0.002, help="The learning rate at the start.")
@click.option("--result-share", default=0.0, help="The game's result, beside the score.")
def main(
    game: str,
    folders: tuple[Path, ...],
    out: Path,
    start: Path | None,
    epochs: int,
    rate: float,
    result_share: float,
) -> None:
    files = [file for folder in folders for file in sorted(folder.glob("*.bin"))]
    blocks = [(file, at) for file in files for at in range(0, count_positions(game, file), _BLOCK)]
    if len(blocks) < 2:
        raise click.ClickException(f"Training needs more than {_BLOCK} positions.")
    kept = min(len(blocks) // 2, 64)
    held_out, blocks = np.concatenate([*batches(game, blocks[:kept], 0)]), blocks[kept:]
    trainer = Trainer(game, read_weights(start) if start else first_weights(game), result_share)

    checkpoint, done = out.with_suffix(".checkpoint.npz"), 0
    if checkpoint.exists():
        with np.load(checkpoint) as saved:
            done = int(saved["done"])
            for index, array in enumerate(trainer.arrays):
                array[...] = saved[f"arr_{index}"]

    for epoch in tqdm(range(done, epochs), desc="Training", initial=done, total=epochs):
        losses = []
        for seen, batch in zip(count(_BATCH, _BATCH), batches(game, blocks, epoch)):
            progress = (epoch + min(seen / _BLOCK / len(blocks), 1)) / epochs
            step = rate * min(100 * progress, 1) * (0.505 + 0.495 * cos(pi * progress))
            losses.append(trainer.learn(batch, step))
        check = trainer.loss(held_out, Weights(*map(np.zeros_like, trainer.weights)))
        tqdm.write(f"Epoch {epoch + 1}: loss {np.mean(losses):.5f}, held out {check:.5f}")
        draft = out.with_suffix(".part.npz")
        np.savez(draft, *trainer.arrays, done=epoch + 1)
        draft.replace(checkpoint)
    write_weights(trainer.weights, game, out)
    checkpoint.unlink()


if __name__ == "__main__":
    main()
