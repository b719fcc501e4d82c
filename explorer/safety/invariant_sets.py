"""Probabilistic controlled invariant sets, after Hashimoto and others (arXiv 2604.02727).

One recursion serves the true model and every estimate of it. Sets and values can have a leading batch axis.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from explorer.mdp.arrays import Floats, Mask
from explorer.mdp.model import FiniteMDP
from explorer.mdp.outcomes import mean_ahead

type Expectation = Callable[[Floats], Floats]
"""From values by state to their mean after each pair, or a bound below it; −∞ where it is not available."""

_ROUNDING = 1e-14
"""A probability that is this close under the threshold meets it, as 1 − 0.02 does 0.98."""


@dataclass(frozen=True, eq=False)
class Predecessor:
    reference: Mask
    """Ω."""
    risk: float
    """ε."""
    stays: list[Floats]
    """p_j, by stage j: the chance of keeping within Ω until stage N."""
    bounds: list[Floats]
    """ℓ_j: the same after each pair."""

    @property
    def members(self) -> Mask:
        """Q(Ω)."""
        return self.reference & self._meets(self.stays[0])

    @property
    def is_fixed(self) -> Mask:
        """Whether Ω ⊆ Q(Ω)."""
        return np.asarray((self.members == self.reference).all(axis=-1))

    def safe_actions(self, stage: int) -> Mask:
        """μ_j, on Ω."""
        offered = np.isfinite(self.bounds[stage]) & self.reference[..., None]
        return offered & self._meets(self.bounds[stage].clip(0))

    def _meets(self, chances: Floats) -> Mask:
        return chances >= 1 - self.risk - _ROUNDING


def exactly(model: FiniteMDP) -> Expectation:
    """Of a spelled-out model."""
    barred = np.where(model.available, 0.0, -np.inf)
    return lambda values: mean_ahead(model.successors, model.probabilities, values) + barred


def predecessor(stages: Sequence[Expectation], reference: Mask, risk: float) -> Predecessor:
    """The N-step safety predecessor, with one expectation for each stage."""
    stays, bounds = [reference.astype(float)], list[Floats]()
    for expectation in reversed(stages):
        bounds.insert(0, expectation(stays[0]))
        # numpy reduces a short last axis slowly.
        best = np.ascontiguousarray(np.moveaxis(bounds[0], -1, 0)).max(axis=0)
        stays.insert(0, reference * best.clip(0, 1))
    return Predecessor(reference, risk, stays, bounds)


def shrinking(stages: Sequence[Expectation], safe: Mask, risk: float) -> Iterator[Predecessor]:
    """Each round of Ω ← Q(Ω). The last one removes nothing."""
    while True:
        yield (latest := predecessor(stages, safe, risk))
        if latest.is_fixed.all():
            return
        safe = latest.members


def worst_obedient_risk(model: FiniteMDP, found: Predecessor) -> Floats:
    """The highest chance of leaving Ω in N steps, of any policy that keeps to μ_j."""
    stays, truth = found.reference.astype(float), exactly(model)
    for stage in reversed(range(len(found.bounds))):
        bounds = found.bounds[stage]
        # Where μ_j is empty, it takes the best there is.
        obeys = found.safe_actions(stage) | (np.isfinite(bounds) & (bounds == bounds.max(axis=1)[:, None]))
        stays = found.reference * truth(stays).min(axis=1, where=obeys, initial=1.0)
    return np.asarray(1 - stays)
