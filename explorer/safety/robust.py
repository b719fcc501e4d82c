"""Eventual risk against the worst of several models."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.mdp.arrays import Floats, Ints, Mask
from explorer.mdp.model import FiniteMDP
from explorer.mdp.outcomes import action_risks
from explorer.mdp.work import Work

_TOLL, _SETTLED = 1e-13, 1e-12
_MOST_SWEEPS = 10_000


@dataclass(frozen=True, eq=False)
class RobustRisk:
    upper: Floats
    """It holds under each model, and also if the world changes between them at will."""
    policy: Ints


def robust_risk(models: Sequence[FiniteMDP], havens: Mask) -> Work[RobustRisk]:
    """The models are spelled out, and none of them leaves the havens.

    Sweeps come down from 1, so each is a bound. A toll on each step covers rounding, and rules out dawdling.
    """
    upper = (~havens).astype(float)
    for _ in range(_MOST_SWEEPS):
        worst = np.max([action_risks(model, upper) for model in models], axis=0)
        tighter = np.minimum(upper, worst.min(axis=1) + _TOLL)
        moved, upper = float((upper - tighter).max()), tighter
        if moved <= _SETTLED:
            break
        yield float(np.log(moved) / np.log(_SETTLED))
    return RobustRisk(upper, worst.argmin(axis=1).astype(np.int32))
