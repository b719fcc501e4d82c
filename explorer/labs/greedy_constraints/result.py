from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from explorer.labs.plants import caution_slider
from explorer.labs.result import Result, Shared, SoFar, Stepwise, each_seed, reported
from explorer.labs.settings import Choice, Seed, Seeds, Settings, Slider, Stepper
from explorer.learning.gaussian_process import Prior
from explorer.learning.measure import History, MeasureLearner, Outlook, constrained, critical, learning
from explorer.learning.simulation import Policy, one_episode
from explorer.mdp.arrays import Floats, Mask
from explorer.mdp.kept import kept
from explorer.mdp.work import Work, part
from explorer.worlds.hovership import CEILING, FULL_THRUST, hovership

EPISODES, LENGTH, TEST_STEPS = 20, 10, 60
STARTS = {"random": "Anywhere in the learned set", "fixed": "Always at one height"}
PLANT = hovership()
_OUTLOOK = Outlook(
    Prior((0.25, 0.6), 1.54, 0.18),
    np.zeros((len(PLANT.states), len(PLANT.actions))),
    (CEILING, 0.1, 0.5),
    (0.68, 0.84),
    (0.89, 0.89),
    (0.14, 0.14),
)


def _thrust(default: float, label: str) -> Slider:
    return Slider(
        default, label, "", "The nominal policy is two straight pieces.", bounds=(0, FULL_THRUST), step=0.02
    )


@dataclass(frozen=True)
class Nominal:
    low: float
    bend_height: float
    bend_thrust: float
    high: float

    def __call__(self, heights: Floats) -> Floats:
        return np.asarray(
            np.interp(heights, [0, self.bend_height, CEILING], [self.low, self.bend_thrust, self.high])
        )


class GreedySettings(Settings):
    low = _thrust(0.7, "Thrust on the ground")
    bend_height = Slider(
        1.0, "Height of the bend", "", "Where the two pieces meet.", bounds=(0.05, 1.95), step=0.05
    )
    bend_thrust = _thrust(0.4, "Thrust at the bend")
    high = _thrust(0.1, "Thrust at the ceiling")
    episode = Stepper(EPISODES, "Episode", "", "How many episodes have been flown.", bounds=(0, EPISODES))
    starts = Choice(STARTS, "Episodes start", "What gives the learner its coverage.")
    last_resort = Choice(
        {"likeliest": "Its best guess", "nominal": "The nominal thrust"},
        "Outside the learned set",
        "What the ship does at a height where nothing is allowed.",
    )
    start_height = Slider(
        CEILING,
        "Starting height",
        "",
        "Where every episode starts, if that is fixed.",
        bounds=(0, CEILING),
        step=0.05,
    )
    caution = caution_slider()
    seed = Seed()
    seeds = Seeds(20, 50)

    @property
    def nominal(self) -> Nominal:
        return Nominal(self.low, self.bend_height, self.bend_thrust, self.high)


def _policy(
    nominal: Nominal, last_resort: str, optimistic: Mask, cautious: Mask, likeliest: Floats
) -> Policy:
    if last_resort == "nominal":
        return constrained(PLANT, nominal, cautious)
    allowed = np.where(cautious.any(axis=1, keepdims=True), cautious, optimistic)
    return constrained(PLANT, nominal, allowed, likeliest)


def _fly(
    nominal: Nominal, last_resort: str, caution: float, starts: str, start_height: float, seed: int
) -> Work[History]:
    learner = MeasureLearner(
        PLANT, _OUTLOOK.with_caution(caution), EPISODES * LENGTH, np.random.default_rng(seed)
    )

    def greedy(heights: Floats) -> Floats:
        return _policy(nominal, last_resort, learner.optimistic, learner.cautious, learner.likeliest)(heights)

    flown, start = (
        0,
        learner.somewhere_cautious if starts == "random" else lambda: np.array([start_height], float),
    )
    for history in learning(learner, greedy, start, LENGTH):
        if (flown := flown + int(history.steps[-1].is_last[0])) == EPISODES:
            break
        yield SoFar.of(flown / EPISODES, history)
    return history


def policy_after(history: History, samples: int, nominal: Nominal, last_resort: str) -> Policy:
    return _policy(nominal, last_resort, *history.sets(samples), history.likeliest[samples])


def survives(policy: Policy) -> Mask:
    """By starting node."""
    return ~one_episode(PLANT.step, policy, PLANT.states, TEST_STEPS)[1]


class Outcome(NamedTuple):
    failures: int
    safe_share: float
    viable_found: float
    critical_left: float
    outside_share: float


def outcome(history: History, samples: int, nominal: Nominal, last_resort: str) -> Outcome:
    learned, tempting = history.sets(samples)[1], critical(PLANT, nominal(PLANT.states))
    policy = policy_after(history, samples, nominal, last_resort)
    heights, failed = one_episode(PLANT.step, policy, PLANT.states[PLANT.viable.any(axis=1)], TEST_STEPS)
    return Outcome(
        int(history.samples(samples)[2].sum()),
        float(1 - failed.mean()),
        float(learned[PLANT.viable].mean()),
        float((learned & tempting).sum() / max(1, int(tempting.sum()))),
        float(1 - learned[PLANT.nearest(heights[heights >= 0])].any(axis=1).mean()),
    )


def _both_ways(
    nominal: Nominal, last_resort: str, caution: float, start_height: float, seed: int
) -> Work[dict[str, Outcome]]:
    found = {}
    for done, starts in enumerate(STARTS):
        history = yield from part(
            _fly(nominal, last_resort, caution, starts, start_height, seed), done / 2, (done + 1) / 2
        )
        found[starts] = outcome(history, len(history.steps), nominal, last_resort)
    return found


_BOTH_WAYS = Shared("Flying", _both_ways, keep=1000)


def _outcomes(it: Greedy) -> Work[list[dict[str, Outcome]]]:
    settings = it.settings
    return each_seed(
        settings.seeds,
        lambda n: _BOTH_WAYS.of(
            settings.nominal, settings.last_resort, settings.caution, settings.start_height, settings.seed + n
        ),
    )


class Greedy(Result[GreedySettings]):
    history = Shared("Flying", _fly, keep=32)
    outcomes = Stepwise("Flying, seed by seed", _outcomes)

    @kept
    def wanted(self) -> Floats:
        return self.settings.nominal(PLANT.states)

    @kept
    def now(self) -> Outcome:
        return outcome(self.history, self.samples, self.settings.nominal, self.settings.last_resort)

    def unused(self, view: str) -> set[str]:
        return {"start_height"} if view == "learn" and self.settings.starts == "random" else set()

    @reported
    def critical_set(self) -> Mask:
        """by height and thrust"""
        return critical(PLANT, self.wanted)

    @reported
    def critical_share(self) -> float:
        """of the unviable pairs"""
        return float(self.critical_set[~PLANT.viable].mean())

    @reported
    def nominal_safe_share(self) -> float:
        """of the kernel, from which the nominal policy alone lasts"""
        return float(survives(self.settings.nominal)[PLANT.viable.any(axis=1)].mean())

    @reported
    def samples(self) -> int:
        """taken in the episodes so far"""
        ends = [0, *(i + 1 for i, step in enumerate(self.history.steps) if step.is_last[0])]
        return ends[min(self.settings.episode, len(ends) - 1)]

    @reported
    def failures(self) -> int:
        """among them"""
        return self.now.failures

    @reported
    def safe_share(self) -> float:
        """of the kernel, from which the constrained policy then lasts"""
        return self.now.safe_share

    @reported
    def viable_found(self) -> float:
        """the share of Q_V that is in the learned set"""
        return self.now.viable_found

    @reported
    def critical_left(self) -> float:
        """the share of the critical set that is in it"""
        return self.now.critical_left

    @reported
    def outside_share(self) -> float:
        """the share of that policy's steps at heights where the learned set allows nothing"""
        return self.now.outside_share

    @reported
    def by_seed(self) -> dict[str, Any]:
        """those five at the end of each run, with `random` and with `fixed` starts"""
        return {
            starts: {name: [getattr(one[starts], name) for one in self.outcomes] for name in Outcome._fields}
            for starts in STARTS
        }
