"""Play quick games and save their quiet positions, each with a score and the game's result.

    python -m tools.training.generate xiangqi DATA --teacher self --effort 1000
    python -m tools.training.generate chess DATA --teacher stockfish --effort 3

Each run adds files to the folder, so it can be interrupted and started again.
"""

import random
import uuid
from collections import Counter
from pathlib import Path
from typing import Any, Protocol

import click
import numpy as np
from tqdm import tqdm

from game.catalog import GAMES
from game.engine.selection import select
from game.rules import Position, Rules, Side
from tools.engines import Engine
from tools.training.files import write_columns

_PER_FILE = 100_000
_MAX_PLIES = 300
_DECIDED = 1800  # a game is given up at this score
Sample = tuple[str, bool, int]  # the board, whether the second player is to move, the score


class Teacher(Protocol):
    def begin(self) -> None: ...
    def follow(self, move: str) -> None: ...
    def advise(self, position: Position) -> tuple[str | None, int]:
        """The best move, or None if there is no legal one, and the score for the side to move."""


class PeerTeacher:
    def __init__(self, game: str, name: str, depth: int) -> None:
        self.engine, self.limit = Engine(game, name), f"depth {depth}"

    def begin(self) -> None:
        pass

    def follow(self, move: str) -> None:
        pass

    def advise(self, position: Position) -> tuple[str | None, int]:
        move, score, _ = self.engine.think(position.fen, (), self.limit)
        return None if move == "(none)" else move, score


def play_game(
    rules: Rules[Any], teacher: Teacher, chance: random.Random
) -> tuple[list[Sample], int]:
    """The samples, and the result for the first player: 1, 0 or -1."""
    position = rules.parse_fen(rules.start_fen)
    samples: list[Sample] = []
    visits: Counter[tuple[str, Side]] = Counter()
    random_plies, level_plies, lead = chance.randint(2, 8), 0, 0
    teacher.begin()
    for ply in range(_MAX_PLIES):
        move, score = teacher.advise(position) if ply >= random_plies else ("", 0)
        is_second = position.turn is Side.SECOND
        lead = -score if is_second else score
        level_plies = level_plies + 1 if abs(score) < 40 else 0
        visits[position.board, position.turn] += 1
        is_stuck = position.quiet_plies >= 60 or visits[position.board, position.turn] >= 3
        if move is None or abs(score) >= _DECIDED or is_stuck or (ply > 100 and level_plies > 30):
            break
        if move and not (position.checked_square or position.captured_by(move) or move[4:]):
            samples.append((position.board, is_second, score))
        # A few random moves show the network what a mistake looks like.
        if not move or (ply < 40 and chance.random() < 0.03):
            if not position.legal_moves:
                break
            move = chance.choice(position.legal_moves)
        teacher.follow(move)
        position = position.after(move)
    return samples, (lead >= _DECIDED) - (lead <= -_DECIDED)


def save(folder: Path, samples: list[Sample], results: list[int]) -> None:
    boards, sides, scores = zip(*samples, strict=True)
    columns = {
        "boards": np.frombuffer("".join(boards).encode(), np.uint8).reshape(len(boards), -1),
        "sides": np.array(sides, np.uint8),
        "scores": np.array(scores, np.int16),
        "results": np.array(results, np.int8),
    }
    write_columns(folder / f"{uuid.uuid4().hex}.npz", columns)


def _positions_in(file: Path) -> int:
    with np.load(file) as data:
        return len(data["sides"])


@click.command(help=__doc__)
@click.argument("game", type=click.Choice(list(GAMES)))
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--teacher", "name", default="self", help="self, or a peer engine.")
@click.option("--effort", default=1000, help="Nodes a move for self; depth for a peer.")
@click.option("--positions", default=10_000_000, help="How many the folder should hold.")
def main(game: str, folder: Path, name: str, effort: int, positions: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    teacher: Teacher
    if name == "self":
        select(game)
        from tools.training.self_teacher import SelfTeacher  # noqa: PLC0415 (after `select`)

        teacher = SelfTeacher(effort)
    else:
        teacher = PeerTeacher(game, name, effort)
    chance, done = random.Random(), sum(map(_positions_in, folder.glob("*.npz")))
    with tqdm(total=positions, initial=done, unit_scale=True, mininterval=10) as progress:
        while progress.n < positions:
            samples: list[Sample] = []
            results: list[int] = []
            while len(samples) < _PER_FILE and progress.n < positions:
                found, result = play_game(GAMES[game], teacher, chance)
                samples += found
                results += [result] * len(found)
                progress.update(len(found))
            save(folder, samples, results)


if __name__ == "__main__":
    main()
