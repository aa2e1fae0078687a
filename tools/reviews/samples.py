"""Seeded games of the computer's levels, and a file that keeps what was worked out."""

import json
import random
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from game.grading.chances import Curve
from game.line import Line
from game.rules import Outcome, Rules, Side
from tools.engines import Engine
from tools.match import Mover, play_out, random_opening


class Peer(NamedTuple):
    name: str
    nodes: int  # what it searches in a second on one core of the machine in the docs
    curve: Curve  # from `python -m tools.reviews.curve`


PEERS = {
    "chess": Peer("stockfish", 650_000, Curve(250)),
    # Its default contempt favours whoever is to move, so that every move seems to lose a little.
    "xiangqi": Peer("fairy-stockfish,Contempt=0", 330_000, Curve(360)),
}


def play_game(rules: Rules[Any], engine: Engine, level: int, seed: int) -> tuple[Line, Outcome]:
    """A level against itself, until both sides see that the game is decided."""
    engine.send(f"setoption name Level value {level}\nsetoption name Seed value {seed}")
    movers: dict[Side, Mover] = dict.fromkeys(Side, engine)
    opening = random_opening(rules, random.Random(seed))
    return play_out(rules, opening, movers, "depth 99", adjudicates=True)


def kept(path: Path, work_out: Callable[[], Any]) -> Any:
    """What the file holds. Only a missing one is worked out, so a stopped run resumes."""
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_suffix(".part")
        draft.write_text(json.dumps(work_out()), encoding="utf-8")
        draft.replace(path)
    return json.loads(path.read_text(encoding="utf-8"))
