from typing import NamedTuple

import numpy as np

from explorer.labs.measure_gp.outlooks import SAMPLES, SYSTEMS, outlook_of, plant_of
from explorer.labs.plants import caution_slider
from explorer.labs.result import Result, Shared, SoFar, Stepwise, each_seed, reported
from explorer.labs.settings import Choice, Seed, Seeds, Settings, Stepper
from explorer.learning.measure import History, MeasureLearner, Outlook, learning
from explorer.mdp.arrays import Mask
from explorer.mdp.work import Work
from explorer.worlds.plant import Plant


class MeasureSettings(Settings):
    system = Choice(SYSTEMS, "System", "The hovership takes 250 samples, and the runner 500.")
    sample = Stepper(
        max(SAMPLES.values()),
        "Sample",
        "",
        "How many samples have been taken.",
        bounds=(0, max(SAMPLES.values())),
    )
    caution = caution_slider()
    seed = Seed()
    seeds = Seeds(20, 20)


class Score(NamedTuple):
    failure_rate: float
    found: float
    unviable: float


def score(history: History, samples: int) -> Score:
    cautious, viable, failed = history.sets(samples)[1], history.plant.viable, history.samples(samples)[2]
    inside = int((cautious & viable).sum())
    return Score(
        float(failed.sum() / max(samples, 1)),
        inside / int(viable.sum()),
        1 - inside / int(cautious.sum()) if cautious.any() else 0.0,
    )


def explore(plant: Plant, outlook: Outlook, samples: int, seed: int) -> Work[History]:
    learner = MeasureLearner(plant, outlook, samples, np.random.default_rng(seed))
    for history in learning(learner, learner.explore, learner.somewhere_cautious):
        yield SoFar.of(len(history.steps) / learner.samples, history)
    return history


def _run(system: str, caution: float, seed: int) -> Work[History]:
    return explore(plant_of(system), outlook_of(system).with_caution(caution), SAMPLES[system], seed)


def _scored(system: str, caution: float, seed: int) -> Work[Score]:
    return score((yield from _run(system, caution, seed)), SAMPLES[system])


_SCORED = Shared("Learning", _scored, keep=1000)


def _scores(it: LearnedMeasure) -> Work[list[Score]]:
    settings = it.settings
    return each_seed(
        settings.seeds, lambda n: _SCORED.of(settings.system, settings.caution, settings.seed + n)
    )


class LearnedMeasure(Result[MeasureSettings]):
    history = Shared("Learning", _run, keep=16)
    scores = Stepwise("Learning, seed by seed", _scores)

    @property
    def taken(self) -> int:
        return min(self.stage("sample"), len(self.history.steps))

    def last_stage(self, setting: str) -> int | None:
        return SAMPLES[self.settings.system] if setting == "sample" else None

    @reported
    def viable_share(self) -> float:
        """of the pairs, in truth"""
        return float(plant_of(self.settings.system).finely_viable.mean())

    @reported
    def kernel_start(self) -> float:
        """the least viable state, in truth"""
        plant = plant_of(self.settings.system)
        return float(plant.fine[0][plant.finely_viable.any(axis=1)][0])

    @reported
    def failure_rate(self) -> float:
        """the share of the samples so far that failed"""
        return score(self.history, self.taken).failure_rate

    @reported
    def found(self) -> float:
        """the share of the viable set that is in the cautious one"""
        return score(self.history, self.taken).found

    @reported
    def unviable(self) -> float:
        """the share of the cautious set that is not viable"""
        return score(self.history, self.taken).unviable

    @reported
    def sets(self) -> dict[str, Mask]:
        """`viable`, `optimistic` and `cautious`, by state and action"""
        optimistic, cautious = self.history.sets(self.taken)
        return {"viable": self.history.plant.viable, "optimistic": optimistic, "cautious": cautious}

    @reported
    def by_seed(self) -> dict[str, list[float]]:
        """`failure_rate`, `found` and `unviable` at the end of each run"""
        return {name: [getattr(one, name) for one in self.scores] for name in Score._fields}

    @reported
    def medians(self) -> dict[str, float]:
        """of those"""
        return {name: float(np.median(values)) for name, values in self.by_seed.items()}
