"""From an engine's score to winning chances, and from lost chances to labels and accuracy."""

from collections.abc import Sequence
from enum import StrEnum
from math import log, tanh
from statistics import fmean
from typing import NamedTuple


class Curve(NamedTuple):
    """A logistic curve. Each engine has its own scale, and in each game."""

    three_to_one: float  # the score at which the winning chance is 75

    def chance(self, score: float) -> float:
        """From 0 to 100, where a draw counts as half a win."""
        return 50 + 50 * tanh(score / self.three_to_one * log(3) / 2)


# For our engine, from `python -m tools.reviews.curve`.
CURVES = {"chess": Curve(225), "xiangqi": Curve(300)}


class Label(StrEnum):
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


_LEAST_LOSS = {Label.BLUNDER: 15, Label.MISTAKE: 10, Label.INACCURACY: 5}
_HALVING_LOSS = 10


def label_for(loss: float) -> Label | None:
    return next((label for label, least in _LEAST_LOSS.items() if loss >= least), None)


def accuracy(losses: Sequence[float]) -> float | None:
    """100 if no move lost anything. It halves with every ten points that the average move lost."""
    return 100 * 0.5 ** (fmean(losses) / _HALVING_LOSS) if losses else None
