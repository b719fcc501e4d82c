"""Growing an invariant set on one data set, and certifying it on another."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from explorer.learning.models import frequencies
from explorer.learning.ridge import OneHotRidge, chernoff_beta, hoeffding_beta, self_normalised_beta
from explorer.mdp.arrays import Floats, Mask
from explorer.mdp.kept import kept
from explorer.mdp.model import FiniteMDP
from explorer.mdp.outcomes import mean_ahead
from explorer.mdp.work import Work
from explorer.safety.invariant_sets import Expectation, Predecessor, predecessor, shrinking


@dataclass(frozen=True)
class Demand:
    """Stay for `steps` steps with probability 1 − `risk`, and be this sure of it."""

    steps: int
    risk: float
    confidence: float
    samples: int
    """Of each pair, for each stage, in each of the two data sets."""


@dataclass(frozen=True, eq=False)
class Attempt:
    grown: Predecessor
    """The last round of growing. Its reference is the tentative set."""
    last_tried: Predecessor
    """The last round whose reference was not empty."""
    checked: Predecessor

    @property
    def tentative(self) -> Mask:
        return self.grown.reference

    @property
    def certified(self) -> Mask:
        """The tentative set if it is accepted, and otherwise nothing."""
        return self.tentative & self.checked.is_fixed[..., None]


def grow_and_certify(
    growing: Sequence[Expectation], certifying: Sequence[Expectation], safe: Mask, risk: float
) -> Work[Attempt]:
    last_tried = None
    for grown in shrinking(growing, safe, risk):
        last_tried = grown if last_tried is None or grown.reference.any() else last_tried
        yield 1 - float(grown.reference.mean())
    return Attempt(grown, last_tried or grown, predecessor(certifying, grown.reference, risk))


@dataclass(frozen=True, eq=False)
class TabularLearner:
    """With one-hot features, under which every finite world is linear. It sees only counts of the model."""

    model: FiniteMDP
    """Spelled out."""
    demand: Demand
    bound: str = "chernoff"
    """Or "hoeffding", "self-normalised" or "none"."""

    @kept
    def ridge(self) -> OneHotRidge:
        return OneHotRidge(int(self.model.available.sum()), self.demand.samples)

    def beta(self, mean_targets: Floats) -> Floats | float:
        steps, confidence = self.demand.steps, self.demand.confidence
        claims = self.ridge.pairs * steps
        match self.bound:
            case "chernoff":
                return chernoff_beta(claims, confidence, 1 - mean_targets, self.demand.samples)
            case "hoeffding":
                return hoeffding_beta(claims, confidence)
            case "self-normalised":
                return self_normalised_beta(self.ridge.log_determinant, steps, confidence)
        return 0.0

    def data(self, seed: int) -> Floats:
        """Frequencies, by data set and stage."""
        demand, chances = self.demand, self.model.probabilities
        drawn = frequencies(chances, demand.samples, np.random.default_rng(seed), 2 * demand.steps)
        return drawn.reshape(2, demand.steps, *chances.shape)

    def stages(self, data_set: Floats) -> list[Expectation]:
        """A data set of several seeds has their axis after the stage's."""
        barred = np.where(self.model.available, 0.0, -np.inf)

        def lower_bound(seen: Floats, values: Floats) -> Floats:
            means = mean_ahead(self.model.successors, seen, values)
            return self.ridge.estimate(means) - self.beta(means) * self.ridge.sigma + barred

        return [partial(lower_bound, seen) for seen in data_set]

    def attempt(self, data: Floats) -> Work[Attempt]:
        safe = np.broadcast_to(~self.model.failure, data.shape[2:-2])
        return grow_and_certify(self.stages(data[0]), self.stages(data[1]), safe, self.demand.risk)
