"""Expectations on a lattice over the hilltop: learned with their two margins, and true."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from explorer.learning.certification import Attempt, Demand, grow_and_certify
from explorer.learning.models import frequencies
from explorer.learning.ridge import Ridge, self_normalised_beta
from explorer.mdp.arrays import Floats
from explorer.mdp.kept import kept
from explorer.mdp.work import Work, part
from explorer.safety.invariant_sets import Expectation
from explorer.worlds import hilltop

PROBES = np.linspace(-hilltop.EDGE, hilltop.EDGE, 21)
"""The places from which each push is tried."""


def true_expectation(cells: int) -> Expectation:
    """At the centres of the cells, of values that are constant on each."""
    features, landings = hilltop.features(hilltop.lattice(cells)), hilltop.landings(cells)[:, :-1]
    flat = features.reshape(-1, len(landings))
    return lambda values: (flat @ (landings @ values)).reshape(features.shape[:2])


@dataclass(frozen=True, eq=False)
class LatticeLearner:
    cells: int
    demand: Demand
    keeps_margin: bool = True

    @kept
    def ridge(self) -> Ridge:
        centres = hilltop.features(hilltop.lattice(self.cells))
        return Ridge.of(hilltop.features(PROBES), self.demand.samples, centres)

    @property
    def beta(self) -> float:
        return self_normalised_beta(self.ridge.log_determinant, self.demand.steps, self.demand.confidence)

    @property
    def margin(self) -> float:
        """How far an expectation can fall between a cell's centre and its edge."""
        return hilltop.LIPSCHITZ * hilltop.EDGE / self.cells if self.keeps_margin else 0.0

    def attempt(self, seed: int) -> Work[Attempt]:
        rng, steps = np.random.default_rng(seed), self.demand.steps
        chances = hilltop.features(PROBES) @ hilltop.landings(self.cells)
        stages: list[Expectation] = []
        for drawn in range(2 * steps):
            stages.append(partial(self._lower_bound, frequencies(chances, self.demand.samples, rng)[0]))
            yield drawn / (4 * steps)
        everywhere = np.ones(self.cells, np.bool_)
        return (
            yield from part(
                grow_and_certify(stages[:steps], stages[steps:], everywhere, self.demand.risk), 0.5, 1
            )
        )

    def _lower_bound(self, seen: Floats, values: Floats) -> Floats:
        return self.ridge.estimate(seen @ np.append(values, 0.0)) - self.beta * self.ridge.sigma - self.margin
