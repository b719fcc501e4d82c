from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np

from explorer.labs.result import Result, Shared, SoFar, reported
from explorer.labs.settings import Seed, Seeds, Settings, Slider
from explorer.learning.hybrid import CRUISE, LENGTH, Hybrids, Trust, rewards
from explorer.learning.intervals import mean_and_margin
from explorer.learning.simulation import simulate
from explorer.mdp.arrays import Floats
from explorer.mdp.work import Work
from explorer.worlds.hovership import CEILING

STEPS, STRETCH = 5000, 200
AGENTS = {
    "prior": "Prior alone",
    "agent": "Agent alone",
    "fixed": "Fixed blend",
    "cheq": "CHEQ",
    "alike": "CHEQ, critics alike",
}
HEIGHTS = np.linspace(0, CEILING, 41)
REWARD, FAILURES, WEIGHT = range(3)
_SURE = 0.05


class CheqSettings(Settings):
    diversity = Slider(3.0, "Diversity", "", "How far apart CHEQ’s critics start.", bounds=(0, 4), step=0.1)
    unsure = Slider(
        0.3,
        "Spread for least trust",
        "",
        f"The weight falls from 1, at a spread of {_SURE}, to its least at this one.",
        bounds=(0.1, 2),
        step=0.05,
    )
    least = Slider(
        0.05, "Least weight", "", "The agent’s share when its critics disagree.", bounds=(0, 1), step=0.05
    )
    blend = Slider(
        0.5, "Fixed blend", "", "The agent’s share, where that never changes.", bounds=(0, 1), step=0.05
    )
    seed = Seed()
    seeds = Seeds(20, 40)


@dataclass(eq=False)
class Training:
    totals: Floats
    """By stretch of steps, column, kind of agent and seed."""
    weights: Floats
    """CHEQ's summed weights and visits, by stretch and height."""
    first_fall: dict[str, Floats]
    """For a kind, the heights and weights of the first episode in which one failed."""
    done: int = 0
    """Whole stretches."""

    def of(self, column: int, agent: str) -> Floats:
        """By seed and stretch."""
        return self.totals[: self.done, column, list(AGENTS).index(agent)].T


def _train(
    diversity: float, unsure: float, least: float, blend: float, seed: int, seeds: int
) -> Work[Training]:
    fixed = np.repeat([0, 1, blend, np.nan, np.nan], seeds)
    # Only CHEQ reads the spread. To the others, critics that start apart would be a handicap.
    apart = np.repeat([0, 0, 0, diversity, 0.0], seeds)
    team = Hybrids(fixed, Trust(least, _SURE, unsure), apart, STEPS, np.random.default_rng(seed))
    stretches = STEPS // STRETCH
    found = Training(np.zeros((stretches, 3, len(AGENTS), seeds)), np.zeros((2, stretches, len(HEIGHTS))), {})
    recent, began = np.empty((STEPS, 2, len(fixed))), np.zeros(len(fixed), int)
    adaptive = slice(3 * seeds, 4 * seeds)
    flights = simulate(team.fly, team.act, lambda: np.full(len(fixed), CRUISE), LENGTH)
    for time, step in enumerate(islice(flights, STEPS)):
        recent[time] = step.states, team.weights
        found.totals[time // STRETCH] += np.reshape(
            [rewards(step), step.failed, team.weights], found.totals.shape[1:]
        )
        places = np.rint(step.states[adaptive] / HEIGHTS[1]).astype(int)
        for table, counted in zip(found.weights, (team.weights[adaptive], None), strict=True):
            table[time // STRETCH] += np.bincount(places, counted, len(HEIGHTS))
        for i in np.flatnonzero(step.failed):
            episode = np.vstack([recent[began[i] : time + 1, :, i], [step.ends[i], np.nan]])
            found.first_fall.setdefault(list(AGENTS)[i // seeds], episode)
        began[step.is_last] = time + 1
        team.learn(step)
        found.done = (time + 1) // STRETCH
        if time % 20 == 0:
            yield SoFar.of(time / STEPS, found) if found.done else 0.0
    return found


class Cheq(Result[CheqSettings]):
    training = Shared("Learning", _train, keep=32)

    @reported
    def failures(self) -> dict[str, list[int]]:
        """by kind of agent and seed"""
        return {agent: self.training.of(FAILURES, agent).sum(axis=1).astype(int).tolist() for agent in AGENTS}

    @reported
    def final_reward(self) -> dict[str, dict[str, float]]:
        """per step over the last fifth: its `mean` and the `margin` of its 95% interval"""
        late = {
            agent: self.training.of(REWARD, agent)[:, -STEPS // STRETCH // 5 :].mean(axis=1) / STRETCH
            for agent in AGENTS
        }
        return {
            agent: dict(zip(("mean", "margin"), map(float, mean_and_margin(each)), strict=True))
            for agent, each in late.items()
        }

    @reported
    def mean_weight(self) -> Floats:
        """CHEQ's, for each 200 steps"""
        return np.asarray(self.training.of(WEIGHT, "cheq").mean(axis=0) / STRETCH)

    @reported
    def weight_by_height(self) -> Any:
        """the same by height, in steps of 0.05; none where it never was"""
        sums, visits = self.training.weights
        return np.where(visits > 0, sums / np.maximum(visits, 1), np.nan)
