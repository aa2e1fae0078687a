"""Glicko-2, as in Mark Glickman's "Example of the Glicko-2 system". Greek names are the paper's."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import exp, hypot, log, pi, sqrt

_SCALE = 173.7178
_TAU = 0.5  # how fast volatility may change
_MAX_DEVIATION = 350.0
PROVISIONAL_DEVIATION = 110


@dataclass(frozen=True, slots=True)
class Rating:
    value: float = 1500.0
    deviation: float = _MAX_DEVIATION
    volatility: float = 0.06

    @property
    def is_provisional(self) -> bool:
        return self.deviation > PROVISIONAL_DEVIATION

    def after_idling(self, periods: float) -> "Rating":
        growth = _SCALE * self.volatility * sqrt(max(periods, 0))
        return replace(self, deviation=min(hypot(self.deviation, growth), _MAX_DEVIATION))

    def after_playing(self, games: Sequence[tuple["Rating", float]]) -> "Rating":
        """The rating after one period of games, each an opponent and the points scored."""
        phi = self.deviation / _SCALE
        information = surprise = 0.0
        for opponent, points in games:
            weight = 1 / sqrt(1 + 3 * (opponent.deviation / _SCALE / pi) ** 2)
            expected = 1 / (1 + exp(-weight * (self.value - opponent.value) / _SCALE))
            information += weight**2 * expected * (1 - expected)
            surprise += weight * (points - expected)
        sigma = _next_volatility(self.volatility, phi**2 + 1 / information, surprise / information)
        phi = 1 / sqrt(1 / (phi**2 + sigma**2) + information)
        deviation = min(_SCALE * phi, _MAX_DEVIATION)
        return Rating(self.value + _SCALE * phi**2 * surprise, deviation, sigma)


def _next_volatility(sigma: float, variance: float, delta: float) -> float:
    start = log(sigma**2)

    def f(x: float) -> float:
        fit = exp(x) * (delta**2 - variance - exp(x)) / (2 * (variance + exp(x)) ** 2)
        return fit - (x - start) / _TAU**2

    # f is positive far to the left and negative far to the right, so bisection finds its root.
    low, high = start - 10, start + 10
    while high - low > 1e-7:
        middle = (low + high) / 2
        low, high = (middle, high) if f(middle) > 0 else (low, middle)
    return exp(low / 2)
