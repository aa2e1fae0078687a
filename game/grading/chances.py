"""From an engine's score to winning chances, and from lost chances to labels and accuracy."""

from collections.abc import Sequence
from enum import StrEnum
from math import atanh, log, tanh
from statistics import fmean
from typing import NamedTuple


class Curve(NamedTuple):
    """A logistic curve. Each engine has its own scale, and in each game."""

    three_to_one: float  # the score at which the winning chance is 75

    def chance(self, score: float) -> float:
        """From 0 to 100, where a draw counts as half a win."""
        return 50 + 50 * tanh(score / self.three_to_one * log(3) / 2)

    def score(self, chance: float) -> int:
        """The score with that chance. Certainty counts as a little less, which has a score."""
        return round(2 * self.three_to_one / log(3) * atanh(0.9999 * (chance - 50) / 50))


# For our engine: see docs/review.md. Cờ úp borrows Xiangqi's.
CURVES = {"chess": Curve(225), "chess960": Curve(225), "xiangqi": Curve(300), "jieqi": Curve(300)}


class Label(StrEnum):
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


LEAST_LOSS = {Label.BLUNDER: 15, Label.MISTAKE: 10, Label.INACCURACY: 5}
_HALVING_LOSS = 10


def label_for(loss: float) -> Label | None:
    return next((label for label, least in LEAST_LOSS.items() if loss >= least), None)


def accuracy(losses: Sequence[float]) -> float | None:
    """100 if no move lost anything. It halves with every ten points that the average move lost."""
    return 100 * 0.5 ** (fmean(losses) / _HALVING_LOSS) if losses else None
