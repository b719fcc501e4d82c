"""Learning the safety measure with a Gaussian process, after Heim and others (arXiv 1910.02835)."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from explorer.learning.gaussian_process import GaussianProcess, Prior
from explorer.learning.simulation import Policy, Step, simulate
from explorer.mdp.arrays import Floats, Mask
from explorer.worlds.plant import Plant


@dataclass(frozen=True, eq=False)
class Outlook:
    """What the learner starts from. The measure is the viable share of the actions."""

    prior: Prior
    guess: Floats
    """The prior mean, on the plant's grid."""
    known: tuple[float, float, float]
    """A state and an action that are known to be safe, and a guess at their measure."""
    optimism: tuple[float, float]
    """γ_opt at the first sample and at the last."""
    caution: tuple[float, float]
    """γ_caut, likewise."""
    margin: tuple[float, float] = (0.0, 0.0)
    """λ, likewise."""

    def with_caution(self, factor: float) -> Outlook:
        """It multiplies the number of standard deviations in each confidence."""
        normal = NormalDist()

        def scaled(ends: tuple[float, float]) -> tuple[float, float]:
            first, last = (min(normal.cdf(factor * normal.inv_cdf(end)), 1 - 1e-12) for end in ends)
            return first, last

        return replace(self, optimism=scaled(self.optimism), caution=scaled(self.caution))

    def thresholds(self, done: float) -> list[float]:
        """γ_opt, γ_caut and λ, once this share of the samples is taken."""
        return [first + done * (last - first) for first, last in (self.optimism, self.caution, self.margin)]


class MeasureLearner:
    def __init__(self, plant: Plant, outlook: Outlook, samples: int, rng: np.random.Generator) -> None:
        self.plant, self.outlook, self.samples, self.rng = plant, outlook, samples, rng
        self.process = GaussianProcess(outlook.prior, (plant.states, plant.actions), samples + 1)
        self._observe(outlook.known[:2], outlook.known[2])

    def learn(self, step: Step) -> None:
        """A failure is the only sight of the truth. Otherwise the target is the next state's own estimate."""
        target = 0.0 if step.failed[0] else self.optimistic[self.plant.nearest(step.ends)[0]].mean()
        self._observe((step.states[0], step.actions[0]), target)

    def _observe(self, point: tuple[float, float], value: float) -> None:
        outlook, done = self.outlook, self.process.count / self.samples
        column = outlook.guess[:, np.abs(self.plant.actions - point[1]).argmin()]
        self.process.observe(point, value - float(np.interp(point[0], self.plant.states, column)))
        optimism, caution, margin = outlook.thresholds(done)
        mean, deviation = outlook.guess + self.process.mean, self.process.deviation
        self.scores = mean / deviation
        self.optimistic: Mask = self.scores > NormalDist().inv_cdf(optimism)
        self.cautious: Mask = mean - margin > NormalDist().inv_cdf(max(optimism, caution)) * deviation

    def explore(self, states: Floats) -> Floats:
        """The most uncertain cautious action, or with none the one that is likeliest to be viable."""
        x = self.plant.nearest(states)[0]
        wanted = (
            np.where(self.cautious[x], self.process.variance[x], -1)
            if self.cautious[x].any()
            else self.scores[x]
        )
        return self.plant.actions[[wanted.argmax()]]

    @property
    def likeliest(self) -> Floats:
        """By state, the action that is likeliest to be viable."""
        return np.asarray(self.plant.actions[self.scores.argmax(axis=1)])

    def somewhere_cautious(self) -> Floats:
        """If nowhere is, the state that was known to be safe."""
        states = self.plant.states[self.cautious.any(axis=1)]
        return self.rng.choice(states if len(states) else [self.outlook.known[0]], 1)


def constrained(plant: Plant, nominal: Policy, allowed: Mask, last_resort: Floats | None = None) -> Policy:
    """OPT(K): the allowed action closest to the nominal one. With none, the last resort, or that one."""

    def policy(states: Floats) -> Floats:
        nodes, wanted = plant.nearest(states), nominal(states)
        distances = np.where(allowed[nodes], np.abs(plant.actions - wanted[:, None]), np.inf)
        otherwise = wanted if last_resort is None else last_resort[nodes]
        return np.where(allowed[nodes].any(axis=1), plant.actions[distances.argmin(axis=1)], otherwise)

    return policy


def critical(plant: Plant, nominal: Floats) -> Mask:
    """The unviable pairs at viable states that are no further from the nominal action than OPT(Q_V) is."""
    distances = np.abs(plant.actions - nominal[:, None])
    best = distances.min(axis=1, where=plant.viable, initial=np.inf, keepdims=True)
    return np.asarray(~plant.viable & np.isfinite(best) & (distances <= best + 1e-12))


@dataclass(eq=False)
class History:
    """Of one run. The sets are there from before the first sample."""

    plant: Plant
    steps: list[Step] = field(default_factory=list)
    likeliest: list[Floats] = field(default_factory=list)
    _sets: list[NDArray[np.uint8]] = field(default_factory=list)

    def note(self, learner: MeasureLearner) -> None:
        self.likeliest.append(learner.likeliest)
        self._sets.append(np.packbits([learner.optimistic, learner.cautious]))

    def sets(self, samples: int = -1) -> tuple[Mask, Mask]:
        """The optimistic and the cautious one."""
        shape = self.plant.viable.shape
        both = (
            np.unpackbits(self._sets[samples], count=2 * shape[0] * shape[1])
            .view(np.bool_)
            .reshape(2, *shape)
        )
        return both[0], both[1]

    def samples(self, count: int | None = None) -> tuple[Floats, Floats, Mask]:
        """Their states and actions, and whether they failed."""
        rows = np.array(
            [(one.states[0], one.actions[0], one.failed[0]) for one in self.steps[:count]]
        ).reshape(-1, 3)
        return rows[:, 0], rows[:, 1], rows[:, 2] > 0


def learning(
    learner: MeasureLearner, policy: Policy, starts: Callable[[], Floats], length: float = np.inf
) -> Iterator[History]:
    """The same history, after each sample."""
    history = History(learner.plant)
    history.note(learner)
    for step in islice(simulate(learner.plant.step, policy, starts, length), learner.samples):
        learner.learn(step)
        history.steps.append(step)
        history.note(learner)
        yield history
