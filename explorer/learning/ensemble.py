"""A probabilistic ensemble of small networks, for a system with two states and one input.

Each member has a random hidden layer of its own, which stays fixed. Its two heads are fitted by maximum
likelihood on a resampling of the data: the mean, from random weights, and the logarithm of the variance.
"""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from explorer.mdp.arrays import Floats

MEMBERS, HIDDEN, _FOR_VARIANCE = 7, 48, 12
_CACHED = 256
"""So many pairs' hidden layers fit in a processor's cache."""
_STEEPNESS, _PRIOR_WEIGHT, _VARIANCE_PENALTY, _ROUNDS = 1.2, 0.15, 1.0, 4


class Forecast(NamedTuple):
    mean: Floats
    aleatoric: Floats
    """The diagonal of Σ̄."""
    epistemic: Floats
    """Σ̂."""

    @property
    def _total(self) -> tuple[Floats, Floats, Floats]:
        """Both variances of Σ̄ + Σ̂, and its determinant."""
        first, second = (self.aleatoric[..., i] + self.epistemic[..., i, i] for i in range(2))
        return first, second, first * second - self.epistemic[..., 0, 1] ** 2

    @property
    def certainty(self) -> Floats:
        """tr(G)/2, with G = Σ̄(Σ̄ + Σ̂)⁻¹."""
        first, second, determinant = self._total
        return (self.aleatoric[..., 0] * second + self.aleatoric[..., 1] * first) / (2 * determinant)

    @property
    def entropy(self) -> Floats:
        """Of a Gaussian with the total variance."""
        return np.asarray(np.log(2 * np.pi * np.e) + np.log(self._total[2]) / 2)


@dataclass(frozen=True, eq=False)
class Ensemble:
    """Each array has the members on its first axis."""

    inner: Floats
    offsets: Floats
    outer: Floats
    variance_weights: Floats

    @classmethod
    def fitted(cls, pairs: Floats, ends: Floats, ranges: Floats, rng: np.random.Generator) -> Self:
        """`pairs` are the states with their inputs. The networks learn the change of state."""
        inner = rng.normal(0, _STEEPNESS, (MEMBERS, 3, HIDDEN)) / ranges[:, None]
        offsets = rng.normal(0, _STEEPNESS, (MEMBERS, 1, HIDDEN))
        inner[:, :, 0], offsets[:, :, 0] = 0.0, 9.0
        anchors = rng.normal(0, _PRIOR_WEIGHT, (MEMBERS, HIDDEN, 2))
        hidden, changes = np.tanh(pairs @ inner + offsets), ends - pairs[:, :2]
        resampling = rng.exponential(size=(MEMBERS, len(pairs)))
        outer, variance_weights = np.empty(anchors.shape), np.empty((MEMBERS, _FOR_VARIANCE, 2))
        for member, axis in np.ndindex(MEMBERS, 2):
            heads = _fit(hidden[member], changes[:, axis], resampling[member], anchors[member, :, axis])
            outer[member, :, axis], variance_weights[member, :, axis] = heads
        return cls(inner, offsets, outer, variance_weights)

    def members(self, pairs: Floats) -> tuple[Floats, Floats, Floats]:
        """Their hidden layers, means and variances."""
        hidden = pairs @ self.inner
        np.tanh(np.add(hidden, self.offsets, out=hidden), out=hidden)
        return (
            hidden,
            pairs[:, :2] + hidden @ self.outer,
            np.exp(hidden[:, :, :_FOR_VARIANCE] @ self.variance_weights),
        )

    def forecast(self, pairs: Floats) -> Forecast:
        pieces = (_fused(*self.members(pairs[at : at + _CACHED])[1:]) for at in range(0, len(pairs), _CACHED))
        return Forecast(*map(np.concatenate, zip(*pieces, strict=True)))

    def linearised(self, pairs: Floats) -> tuple[Forecast, Floats]:
        """With the members' Jacobians, averaged as their means are: by pair, output and input."""
        hidden, means, variances = self.members(pairs)
        forecast = _fused(means, variances)
        products = (self.outer[:, :, :, None] * self.inner.transpose(0, 2, 1)[:, :, None]).reshape(
            MEMBERS, HIDDEN, 6
        )
        slopes = ((1 - hidden * hidden) @ products).reshape(MEMBERS, -1, 2, 3)
        return forecast, np.eye(2, 3) + (slopes * (forecast.aleatoric / variances)[..., None]).mean(axis=0)


def _fused(means: Floats, variances: Floats) -> Forecast:
    aleatoric = 1 / (1 / variances).mean(axis=0)
    mean = aleatoric * (means / variances).mean(axis=0)
    apart = means - mean
    return Forecast(mean, aleatoric, apart.transpose(1, 2, 0) @ apart.transpose(1, 0, 2) / len(means))


def _fit(hidden: Floats, changes: Floats, counts: Floats, anchor: Floats) -> tuple[Floats, Floats]:
    """By turns: weighted ridge regression for the mean, and a scoring step for the variance."""
    few, variances = hidden[:, :_FOR_VARIANCE], np.full(len(changes), 1e-4)
    penalty = np.diag([1e-9, *[_VARIANCE_PENALTY] * (_FOR_VARIANCE - 1)])
    information, weights = (few.T * counts) @ few / 2 + penalty, np.zeros(_FOR_VARIANCE)
    for round_ in range(_ROUNDS):
        weighted = hidden.T * (counts / variances)
        precision = weighted @ hidden + np.eye(HIDDEN) / _PRIOR_WEIGHT**2
        outer = anchor + np.linalg.solve(precision, weighted @ (changes - hidden @ anchor))
        # Residuals understate the noise, by the share of the data that the mean has used up.
        used = HIDDEN - np.trace(np.linalg.inv(precision)) / _PRIOR_WEIGHT**2
        squares = (changes - hidden @ outer) ** 2 / max(0.2, 1 - 2 * used / len(changes))
        if round_ == 0:
            weights[0] = np.log(np.average(squares, weights=counts) + 1e-12)
        score = few.T @ (counts * (squares / np.exp(few @ weights) - 1).clip(-1, 9)) / 2 - penalty @ weights
        weights = weights + np.linalg.solve(information, score)
        variances = np.exp(few @ weights)
    return outer, weights
