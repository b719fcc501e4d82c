"""The least probability of failing within a given number of steps."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from explorer.errors import InputError
from explorer.mdp.arrays import Floats, Ints, Mask, frozen
from explorer.mdp.jit import compiled
from explorer.mdp.model import FiniteMDP
from explorer.mdp.outcomes import action_risks
from explorer.mdp.work import Work

_OUTCOMES_IN_A_STEP = 5_000_000
_TIE = 1e-12


@dataclass(frozen=True, eq=False)
class Stage:
    """What a certificate says with so many steps left. Its state is the world's and that number."""

    steps_left: int
    risks: Floats
    action_risks: Floats

    @property
    def safest(self) -> Mask:
        least = self.action_risks.min(axis=1, keepdims=True)
        pairs: Mask = np.isfinite(self.action_risks) & (self.action_risks <= least * (1 + _TIE))
        return pairs


@dataclass(frozen=True, eq=False)
class FiniteCertificate:
    """It speaks of `horizon` steps, and refuses to speak of more."""

    model: FiniteMDP
    """Spelled out."""
    horizon: int

    def covers(self, steps: float) -> bool:
        return steps <= self.horizon

    def stage(self, steps_left: int) -> Work[Stage]:
        if not (steps_left >= 1 and self.covers(steps_left)):
            raise InputError(f"A certificate for {self.horizon} steps says nothing of {steps_left}.")
        later, _ = yield from risks_within(self.model, steps_left - 1)
        return self._before(later, steps_left)

    def stages(self) -> Iterator[Stage]:
        """From one step left to all of them."""
        later = self.model.failure.astype(float)
        for steps_left in range(1, self.horizon + 1):
            yield (stage := self._before(later, steps_left))
            later = stage.risks

    def _before(self, later: Floats, steps_left: int) -> Stage:
        ahead = action_risks(self.model, later)
        np.minimum(ahead, 1.0, out=ahead, where=self.model.available)
        return Stage(steps_left, frozen(ahead.min(axis=1, initial=1.0)), frozen(ahead))


def risks_within(model: FiniteMDP, steps: int, start: int = 0) -> Work[tuple[Floats, Floats]]:
    """Plain value iteration: the risks after so many sweeps, and the start's after each, from sweep 0."""
    risks, trace = model.failure.astype(float), np.empty(steps + 1)
    trace[0], at_once = risks[start], max(1, _OUTCOMES_IN_A_STEP // model.successors.size)
    for done in range(0, steps, at_once):
        stretch = trace[1 + done : 1 + done + at_once]
        if not _sweep(model.successors, model.probabilities, model.available, risks, start, stretch):
            trace[1 + done + at_once :] = risks[start]
            break
        yield done / steps
    return risks, trace


@compiled
def _sweep(
    successors: Ints, probabilities: Floats, available: Mask, risks: Floats, start: int, trace: Floats
) -> bool:
    """As many times as `trace` is long. Tells whether the risks still move."""
    states, actions, outcomes = successors.shape
    later = np.empty(states)
    for sweep in range(len(trace)):
        for x in range(states):
            later[x] = risks[x]
        moves = False
        for x in range(states):
            least = 1.0
            for a in range(actions):
                if available[x, a]:
                    total = 0.0
                    for i in range(outcomes):
                        total += probabilities[x, a, i] * later[np.uint32(successors[x, a, i])]
                    least = min(least, total)
            risks[x] = least
            moves |= least != later[x]
        for rest in range(sweep, sweep + 1 if moves else len(trace)):
            trace[rest] = risks[start]
        if not moves:
            return False
    return True
