"""A centred Gaussian process over a plane, whose posterior on a grid is kept up to date sample by sample."""

import math
from dataclasses import dataclass

import numpy as np

from explorer.mdp.arrays import Floats


@dataclass(frozen=True)
class Prior:
    """The kernel is a product of two Matérn 5/2 kernels."""

    lengths: tuple[float, float]
    deviation: float
    noise: float
    """The deviation of an observation."""


def matern(distances: Floats) -> Floats:
    scaled = math.sqrt(5) * np.abs(distances)
    return np.asarray((1 + scaled + scaled * scaled / 3) * np.exp(-scaled))


class GaussianProcess:
    """The product kernel makes an update one small matrix product, whatever the size of the grid."""

    def __init__(self, prior: Prior, axes: tuple[Floats, Floats], room: int) -> None:
        """It has `room` for so many samples."""
        self.prior, self.axes, self.count = prior, axes, 0
        self.mean = np.zeros((len(axes[0]), len(axes[1])))
        self.variance = np.full(self.mean.shape, prior.deviation**2, float)
        self.log_determinant = 0.0
        """Of I + K/noise²."""
        self._points, self._innovations = np.empty((room, 2)), np.empty(room)
        self._profiles = [np.empty((room, len(axis))) for axis in axes]
        self._whitening = np.zeros((room, room))
        """The inverse of the Cholesky factor of the samples' covariance."""

    def observe(self, point: tuple[float, float], value: float, repeats: int = 1) -> None:
        """`value` is the mean of so many observations."""
        prior, n = self.prior, self.count
        signal, noise = prior.deviation**2, prior.noise**2 / repeats
        self._points[n] = point
        for axis, profiles, place, length in zip(
            self.axes, self._profiles, point, prior.lengths, strict=True
        ):
            profiles[n] = matern((axis - place) / length)
        whitened = self._whitening[:n, :n] @ (
            signal * matern((self._points[:n] - point) / prior.lengths).prod(axis=1)
        )
        surprise = math.sqrt(max(signal - float(whitened @ whitened), 0) + noise)
        self._whitening[n, :n], self._whitening[n, n] = (
            -(whitened @ self._whitening[:n, :n]) / surprise,
            1 / surprise,
        )
        self._innovations[n] = (value - whitened @ self._innovations[:n]) / surprise

        across, along = (profiles[: n + 1] for profiles in self._profiles)
        gain = (across.T * (signal * self._whitening[n, : n + 1])) @ along
        self.mean += self._innovations[n] * gain
        self.variance -= gain * gain
        self.log_determinant += math.log(surprise**2 / noise)
        self.count += 1

    @property
    def deviation(self) -> Floats:
        return np.asarray(np.sqrt(self.variance.clip(1e-18)))
