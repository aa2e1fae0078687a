"""Elo and the sequential probability ratio test, from pairs of games on one opening."""

from collections.abc import Sequence
from math import log, log10, sqrt
from statistics import fmean, pvariance

# The log-likelihood ratio at which the test stops, for a 5% chance of either error.
SPRT_BOUND = log(0.95 / 0.05)


def elo(score: float) -> float:
    score = min(max(score, 0.001), 0.999)
    return 400 * log10(score / (1 - score))


def expected_score(difference: float) -> float:
    return 1 / (1 + 10 ** (-difference / 400))


def interval(pairs: Sequence[float]) -> tuple[float, float]:
    """The 95% interval of the Elo difference. A pair is its two games' mean score."""
    margin = 1.96 * sqrt(pvariance(pairs) / len(pairs))
    return elo(fmean(pairs) - margin), elo(fmean(pairs) + margin)


def log_likelihood_ratio(pairs: Sequence[float], elo0: float, elo1: float) -> float:
    """The evidence for a difference of `elo1` rather than `elo0`, by the normal approximation."""
    if len(pairs) < 10 or not (variance := pvariance(pairs)):
        return 0
    low, high = expected_score(elo0), expected_score(elo1)
    return len(pairs) * (high - low) * (2 * fmean(pairs) - low - high) / (2 * variance)
