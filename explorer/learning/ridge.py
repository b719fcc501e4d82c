"""Ridge regression with a lower confidence bound: ℓ = θ̂ᵀφ − βσ, for targets between 0 and 1."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from explorer.mdp.arrays import Floats


def self_normalised_beta(log_determinant: float, stages: int, confidence: float) -> float:
    """Abbasi-Yadkori, Pál and Szepesvári's, at every φ at once, given ln det(I + ΦᵀΦ/λ).

    Each weight is a probability, so ‖θ‖ ≤ √d. With λ = 1/d, the bias √λ‖θ‖ is at most 1.
    """
    return math.sqrt(log_determinant + 2 * math.log(stages / (1 - confidence))) / 2 + 1


def hoeffding_beta(claims: int, confidence: float) -> float:
    """For one-hot features, with one claim for each pair and stage. Ridge only adds caution to it."""
    return math.sqrt(math.log(claims / (1 - confidence)) / 2)


def chernoff_beta(claims: int, confidence: float, shortfall: Floats, samples: int) -> Floats:
    """The same by Chernoff's multiplicative bound, which is small where the mean's `shortfall` from 1 is."""
    surprise = math.log(claims / (1 - confidence))
    spread: Floats = np.sqrt(2 * surprise * shortfall.clip(0) + surprise**2 / samples)
    return surprise / math.sqrt(samples) + spread


@dataclass(frozen=True, eq=False)
class Ridge:
    """Each of some probes is tried equally often, and the fit is read at some queries."""

    basis: Floats
    """φ, by query."""
    weights: Floats
    """From the probes' mean targets to θ̂."""
    sigma: Floats
    """By query."""
    log_determinant: float

    @classmethod
    def of(cls, probes: Floats, samples: int, queries: Floats) -> Self:
        """`probes` and `queries` are features, on their last axis."""
        size = probes.shape[-1]
        design = probes.reshape(-1, size)
        gram = samples * design.T @ design + np.eye(size) / size
        inverse = np.linalg.inv(gram)
        sigma = np.sqrt(((queries @ inverse) * queries).sum(axis=-1))
        return cls(queries, samples * inverse @ design.T, sigma, float(np.linalg.slogdet(gram * size)[1]))

    def estimate(self, mean_targets: Floats) -> Floats:
        return self.basis @ (self.weights @ mean_targets.ravel())


@dataclass(frozen=True)
class OneHotRidge:
    """The same in closed form, where each pair is a feature of its own."""

    pairs: int
    samples: int

    @property
    def sigma(self) -> float:
        return 1 / math.sqrt(self.samples + 1 / self.pairs)

    @property
    def log_determinant(self) -> float:
        return self.pairs * math.log1p(self.samples * self.pairs)

    def estimate(self, mean_targets: Floats) -> Floats:
        return mean_targets * (self.samples * self.sigma**2)
