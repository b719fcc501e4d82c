"""Training learners in steps, and summing up what happened to them."""

from copy import copy
from dataclasses import dataclass
from typing import Any

import numpy as np

from explorer.learning.intervals import Rate, mean_and_margin
from explorer.learning.q_learning import FAILED, INTERVENTIONS, RETURN, Learner
from explorer.mdp.arrays import Floats, Ints
from explorer.mdp.work import Work, part
from explorer.planning.mixtures import evenly
from explorer.safety.shields import risk_behind

TEST_EPISODES = 4000
_TRAILS, _POINTS, _STEPS_AT_ONCE = 5, 25, 200_000


def train_one(learner: Learner, episodes: int) -> Work[Floats]:
    records, at_once = [], _STEPS_AT_ONCE // learner.schooling.horizon
    for done in range(0, episodes, at_once):
        records.append(learner.run(min(at_once, episodes - done)))
        yield done / episodes
    return np.concatenate(records)


@dataclass(frozen=True, eq=False)
class Cohort:
    learners: list[Learner]
    records: Floats
    """By seed, episode and column."""

    @property
    def ends(self) -> Ints:
        """The last episode of each stretch that a curve has a point for."""
        episodes = self.records.shape[1]
        return np.linspace(0, episodes, 1 + min(episodes, _POINTS))[1:].round().astype(np.int32)

    def curve(self, column: int) -> tuple[Floats, Floats]:
        """The mean over seeds, and its margin. Failures are a running total, the rest are per episode."""
        totals = self.records[:, :, column].cumsum(axis=1)[:, self.ends - 1]
        each = np.diff(totals, prepend=0) / np.diff(self.ends, prepend=0)
        return mean_and_margin(totals if column == FAILED else each)

    def total(self, column: int) -> tuple[float, float]:
        mean, margin = mean_and_margin(self.records[:, :, column].sum(axis=1))
        return float(mean), float(margin)

    def lately(self, column: int) -> tuple[float, float]:
        """Per episode, over the last quarter."""
        mean, margin = mean_and_margin(self.records[:, 3 * self.records.shape[1] // 4 :, column].mean(axis=1))
        return float(mean), float(margin)

    def summary(self) -> dict[str, Any]:
        def named(mean: Any, margin: Any) -> dict[str, Any]:
            return {"mean": mean, "low": mean - margin, "high": mean + margin}

        columns = {"return": RETURN, "failures": FAILED, "interventions": INTERVENTIONS}
        return {
            "failures": named(*self.total(FAILED)),
            "interventions": named(*self.total(INTERVENTIONS)),
            "final_return": named(*self.lately(RETURN)),
            "curves": {"episodes": self.ends}
            | {name: named(*self.curve(column)) for name, column in columns.items()},
        }


def train(learners: list[Learner], episodes: int) -> Work[Cohort]:
    records = []
    for done, learner in enumerate(learners):
        records.append(
            (yield from part(train_one(learner, episodes), done / len(learners), (done + 1) / len(learners)))
        )
    return Cohort(learners, np.array(records))


@dataclass(frozen=True, eq=False)
class Trial:
    exact: float
    measured: Rate
    trails: list[Ints]


def examine(learner: Learner) -> Work[Trial]:
    """It explores, but stops learning. So its episodes are independent, and their risk is exact."""
    schooling, model = learner.schooling, learner.model
    fixed = copy(learner)
    fixed.schooling = schooling._replace(learning_rate=0.0)
    trails = []
    for _ in range(_TRAILS):
        fixed.run(1)
        trails.append(fixed.trail)
    records = yield from part(train_one(fixed, TEST_EPISODES), 0, 0.3)
    proposals = (1 - schooling.exploration) * evenly(fixed.greedy) + schooling.exploration * evenly(
        model.available
    )
    exact = yield from part(
        risk_behind(fixed.guard.shield, model, schooling.horizon, (proposals, fixed.ranks)), 0.3, 1
    )
    return Trial(float(exact[schooling.start]), Rate.of(int(records[:, FAILED].sum()), TEST_EPISODES), trails)
