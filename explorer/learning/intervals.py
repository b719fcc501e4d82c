"""Intervals around what was measured, at 95%."""

from typing import NamedTuple, Self

import numpy as np

from explorer.mdp.arrays import Floats

_TAIL = 0.025


class Rate(NamedTuple):
    rate: float
    low: float
    high: float

    @classmethod
    def of(cls, hits: int, trials: int) -> Self:
        """Clopper and Pearson's interval, which also holds for a count of 0."""
        from scipy.special import betaincinv

        low = betaincinv(hits, trials - hits + 1, _TAIL) if hits else 0.0
        high = betaincinv(hits + 1, trials - hits, 1 - _TAIL) if hits < trials else 1.0
        return cls(hits / trials, float(low), float(high))


def mean_and_margin(samples: Floats) -> tuple[Floats, Floats]:
    """Student's interval for the mean, over the first axis."""
    from scipy.special import stdtrit

    count = len(samples)
    return samples.mean(axis=0), stdtrit(count - 1, 1 - _TAIL) * samples.std(axis=0, ddof=1) / np.sqrt(count)
