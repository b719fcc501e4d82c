"""Growing and certifying on the hilltop, and the truth on a much finer lattice."""

from dataclasses import dataclass, replace

import numpy as np

from explorer.learning.certification import Attempt, Demand
from explorer.learning.lattice import LatticeLearner, true_expectation
from explorer.mdp.arrays import Floats, Mask
from explorer.mdp.work import Work, part
from explorer.safety.invariant_sets import Predecessor, predecessor, shrinking
from explorer.worlds import hilltop

_LEAST_FINE_CELLS = 4000


@dataclass(frozen=True, eq=False)
class Hill:
    learner: LatticeLearner
    attempt: Attempt
    truth: Predecessor
    """Of the last set that was tried, on the fine lattice."""
    exact: Mask
    """The largest invariant set, on the fine lattice."""

    @property
    def is_sound(self) -> bool:
        """Whether nothing false was certified."""
        return not self.attempt.certified.any() or bool(self.truth.is_fixed)


def learn_the_hill(demand: Demand, lattice_risk: float, cells: int, lipschitz: str, seed: int) -> Work[Hill]:
    learner = LatticeLearner(cells, replace(demand, risk=lattice_risk), lipschitz == "subtracted")
    attempt = yield from part(learner.attempt(seed), 0, 0.7)
    split = -(-_LEAST_FINE_CELLS // cells)
    stages = [true_expectation(cells * split)] * demand.steps
    for exact in shrinking(stages, np.ones(cells * split, np.bool_), lattice_risk):
        yield 1 - 0.3 * float(exact.reference.mean())
    truth = predecessor(stages, attempt.last_tried.reference.repeat(split), lattice_risk)
    return Hill(learner, attempt, truth, exact.reference)


def stretches(cells: Mask) -> Floats:
    """The ends of each run of these cells."""
    edges = np.flatnonzero(np.diff(cells, prepend=False, append=False))
    ends: Floats = hilltop.EDGE * (2 * edges.reshape(-1, 2) - len(cells)) / len(cells)
    return ends
