"""CHEQ (arXiv 2501.07985) on the hovership: a prior and a learner, blended as far as its critics agree.

As in the paper, the weight is part of the learner's state. A batch of agents learns side by side.
"""

from dataclasses import dataclass

import numpy as np

from explorer.learning.simulation import Step
from explorer.mdp.arrays import Floats, Ints, Mask
from explorer.mdp.jit import compiled, inlined
from explorer.worlds.hovership import CEILING, FULL_THRUST, KERNEL_START, WEIGHT, hover

CRITICS, CRUISE, TARGET, PENALTY, LENGTH = 5, 1.8, 1.3, 10.0, 40
THRUSTS = np.linspace(0, FULL_THRUST, 5)
_HEIGHTS, _WEIGHTS, _REPLAYS = 11, 3, 8
_DISCOUNT, _LEARNING_RATE, _EXPLORATION, _MASK, _GUST, _HOLD = 0.85, 0.1, 0.02, 0.8, 0.02, 0.25


@dataclass(frozen=True)
class Trust:
    """The weight falls evenly from 1 to `least`, as the critics' spread grows from `sure` to `unsure`."""

    least: float
    sure: float
    unsure: float

    def weight(self, spread: Floats) -> Floats:
        return np.interp(spread, [self.sure, self.unsure], [1.0, self.least])


def prior_thrust(heights: Floats) -> Floats:
    """It holds a height that is safe, and earns little."""
    return np.asarray(
        (WEIGHT + np.tanh(0.75 * (CEILING - CRUISE)) + 1.5 * (CRUISE - heights)).clip(0, FULL_THRUST)
    )


def rewards(step: Step) -> Floats:
    """It is paid to fly near a low TARGET."""
    return np.where(step.failed, -PENALTY, -np.abs(step.ends - TARGET))


class Hybrids:
    def __init__(
        self, fixed: Floats, trust: Trust, diversity: Floats, steps: int, rng: np.random.Generator
    ) -> None:
        """An agent's `fixed` weight is NaN if it adapts. `diversity` is its critics' first spread."""
        self.fixed, self.trust, self.rng, self.time = fixed, trust, rng, 0
        self.critics = diversity[:, None, None, None, None] * rng.normal(
            size=(len(fixed), _HEIGHTS, _WEIGHTS, len(THRUSTS), CRITICS)
        )
        self.weights = np.where(np.isnan(fixed), trust.least, fixed)
        self._memory = np.empty((len(fixed), steps, 7))

    def opinions(self, heights: Floats, weights: Floats) -> Floats:
        """By agent, thrust and critic."""
        return _opinions(self.critics, heights, weights)

    def act(self, heights: Floats) -> Floats:
        opinions, count = self.opinions(heights, self.weights), len(heights)
        at_random = self.rng.random(count) < _EXPLORATION
        self._chosen = np.where(
            at_random, self.rng.integers(len(THRUSTS), size=count), opinions.mean(axis=2).argmax(axis=1)
        )
        self.spreads = opinions[np.arange(count), self._chosen].std(axis=1)
        return np.asarray((1 - self.weights) * prior_thrust(heights) + self.weights * THRUSTS[self._chosen])

    def fly(self, heights: Floats, thrusts: Floats) -> tuple[Floats, Mask]:
        """It fails on leaving the kernel. The fall from there is so slow that the episode might end first."""
        ends, _ = hover(heights, thrusts + _GUST * self.rng.normal(size=len(heights)), hold=_HOLD)
        return ends, ends < KERNEL_START

    def learn(self, step: Step) -> None:
        later = np.where(np.isnan(self.fixed), self.trust.weight(self.spreads), self.fixed)
        columns = step.states, self.weights, self._chosen, rewards(step), step.ends, later, step.failed
        self._memory[:, self.time] = np.column_stack(columns)
        self.time += 1
        replays = self.rng.integers(self.time, size=(len(later), _REPLAYS), dtype=np.int32)
        replays[:, 0] = self.time - 1
        judges = self.rng.integers(CRITICS, size=(*replays.shape, 2), dtype=np.int32)
        _replay(
            self.critics, self._memory, replays, judges, self.rng.random((*replays.shape, CRITICS)) < _MASK
        )
        self.weights = np.where(step.is_last & np.isnan(self.fixed), self.trust.least, later)


@inlined
def _corner(height: float, weight: float, corner: int) -> tuple[int, int, float]:
    """A critic is read between the four nodes around a height and a weight."""
    x, y = min(max(height / CEILING, 0.0), 1.0) * (_HEIGHTS - 1), weight * (_WEIGHTS - 1)
    row, column = min(int(x), _HEIGHTS - 2) + corner // 2, min(int(y), _WEIGHTS - 2) + corner % 2
    return row, column, (1 - abs(x - row)) * (1 - abs(y - column))


@inlined
def _read(critics: Floats, agent: int, height: float, weight: float, into: Floats) -> None:
    for corner in range(4):
        row, column, share = _corner(height, weight, corner)
        for a in range(into.shape[0]):
            for critic in range(CRITICS):
                before = into[a, critic] if corner else 0.0
                into[a, critic] = before + share * critics[agent, row, column, a, critic]


@compiled
def _opinions(critics: Floats, heights: Floats, weights: Floats) -> Floats:
    found = np.empty((len(heights), critics.shape[3], CRITICS))
    for agent in range(len(heights)):
        _read(critics, agent, heights[agent], weights[agent], found[agent])
    return found


@compiled
def _replay(critics: Floats, memory: Floats, replays: Ints, judges: Ints, masks: Mask) -> None:
    """The critics share one target, the lower opinion of two of them. Each sees only some samples."""
    values = np.empty(critics.shape[3:])
    for agent in range(len(replays)):
        for replay in range(replays.shape[1]):
            height, weight, chosen, target, end, later, failed = memory[agent, replays[agent, replay]]
            if not failed:
                _read(critics, agent, end, later, values)
                best = 0
                for a in range(len(values)):
                    best = a if values[a].sum() > values[best].sum() else best
                first, second = judges[agent, replay]
                target += _DISCOUNT * min(values[best, first], values[best, second])
            _read(critics, agent, height, weight, values)
            for corner in range(4):
                row, column, share = _corner(height, weight, corner)
                for critic in range(CRITICS):
                    surprise = masks[agent, replay, critic] * (target - values[int(chosen), critic])
                    critics[agent, row, column, int(chosen), critic] += _LEARNING_RATE * share * surprise
