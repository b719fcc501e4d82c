"""Whether two samples come from one distribution, by their maximum mean discrepancy."""

from typing import NamedTuple

import numpy as np

from explorer.mdp.arrays import Floats

SHUFFLES = 499


class Discrepancy(NamedTuple):
    squared: float
    """The unbiased estimate of MMD²."""
    shuffled: Floats
    """The same, with the rows dealt out anew."""

    @property
    def p_value(self) -> float:
        """It is exact if the rows are independent."""
        return float(1 + (self.shuffled >= self.squared - 1e-12).sum()) / (1 + SHUFFLES)

    def compute_critical_value(self, level: float) -> float:
        """The largest `squared` whose p-value exceeds `level`, which must be at least 1 / (1 + SHUFFLES)."""
        rejecting_ranks = int((np.arange(1, 1 + SHUFFLES) / (1 + SHUFFLES) <= level).sum())
        return float(np.sort(self.shuffled)[-rejecting_ranks]) + 1e-12


def discrepancy(first: Floats, second: Floats, rng: np.random.Generator) -> Discrepancy:
    """The samples are equally many rows. The kernel is Gaussian, as wide as the median distance."""
    pooled, count = np.vstack([first, second]), len(first)
    squares = ((pooled[:, None] - pooled) ** 2).sum(axis=2)
    kernel = np.exp(-squares / (2 * np.median(squares[np.triu_indices(2 * count, 1)]) + 1e-300))
    np.fill_diagonal(kernel, 0)
    sides = np.tile(np.repeat([1.0, -1.0], count), (1 + SHUFFLES, 1))
    sides[1:] = rng.permuted(sides[1:], axis=1)
    signed, total = ((sides @ kernel) * sides).sum(axis=1), kernel.sum()
    values = (total + signed) / (2 * count * (count - 1)) - (total - signed) / (2 * count**2)
    return Discrepancy(float(values[0]), values[1:])
