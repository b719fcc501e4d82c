from functools import partial
from typing import Any

import numpy as np

from explorer.labs.result import Result, Shared, Stepwise, each_seed, reported
from explorer.labs.settings import Choice, Count, Seed, Seeds, Settings, Slider, Whole
from explorer.learning.classifier import Classifier, classifier
from explorer.learning.discrepancy import Discrepancy, discrepancy
from explorer.learning.measure import constrained
from explorer.learning.safe_exploration import grow_safe_set
from explorer.learning.simulation import one_episode
from explorer.mdp.arrays import Floats, Mask
from explorer.mdp.kept import kept
from explorer.mdp.work import Work, part
from explorer.worlds.hovership import hover, hovership

KNOWN = {"empty": 0.0, "light": 0.06, "heavy": 0.12}
NEW = "new"
PAYLOADS = np.linspace(0, 0.18, 13)
READINGS = np.arange(61)
FLIGHT = 30
_TEST_HEIGHT, _TEST_THRUST, _TEST_STEPS, _TEST_HOLD = 1.6, 0.45, 4, 0.5
_SAMPLES = 150
_SIZES, _BLUR = (16, 28, 40), 3.5


class ContextSettings(Settings):
    payload = Slider(
        0.06,
        "Hidden payload",
        "",
        "What the ship really carries. The known ones are 0, 0.06 and 0.12.",
        bounds=(0, 0.18),
        step=0.005,
    )
    trajectories = Count(
        15, "Test flights", "m", "How many short flights an identification takes.", bounds=(2, 40)
    )
    gusts = Slider(
        0.04, "Gusts", "", "The deviation of the noise on the thrust.", bounds=(0.005, 0.15), step=0.005
    )
    level = Slider(
        0.05,
        "Level of the test",
        "α",
        "The chance of rejecting the true context that is allowed.",
        bounds=(0.01, 0.3),
        step=0.01,
    )
    reading = Count(28, "Size in the camera", "y", "How large the payload looks, in pixels.", bounds=(0, 60))
    labelled = Whole(
        50_000, "Labelled images", "n", "Earlier images whose context was identified.", bounds=(10, 10**6)
    )
    sureness = Slider(
        0.75,
        "Sure enough",
        "",
        "The least probability, after the margin, that saves the experiment.",
        bounds=(0.5, 0.99),
        step=0.01,
    )
    confidence = Slider(
        0.95,
        "Confidence",
        "η",
        "The share of data sets on which the margins must hold.",
        bounds=(0.5, 0.999),
        softbounds=(0.5, 0.99),
        step=0.01,
    )
    assumed = Choice(
        {name: name.capitalize() for name in KNOWN}, "Safe set in use", "The context that the filter assumes."
    )
    seed = Seed()
    seeds = Seeds(20, 50)


def trial_flights(payload: float, count: int, gusts: float, rng: np.random.Generator) -> Floats:
    """The heights of each, by flight. They are too short to fail with any of these payloads."""

    def gusty(heights: Floats, thrusts: Floats) -> tuple[Floats, Mask]:
        return hover(heights, thrusts + gusts * rng.normal(size=count), payload, _TEST_HOLD)

    return one_episode(
        gusty, lambda _: np.full(count, _TEST_THRUST), np.full(count, _TEST_HEIGHT), _TEST_STEPS
    )[0].T


def decide(tests: dict[str, Discrepancy], level: float) -> str:
    """The closest context that is not rejected."""
    left = [name for name, test in tests.items() if test.p_value > level]
    return min(left, key=lambda name: tests[name].squared, default=NEW)


def _tests(
    payload: float, settings: ContextSettings, rng: np.random.Generator
) -> tuple[dict[str, Floats], dict[str, Discrepancy]]:
    flights = {
        name: trial_flights(one, settings.trajectories, settings.gusts, rng)
        for name, one in (KNOWN | {"hidden": payload}).items()
    }
    return flights, {name: discrepancy(flights["hidden"], flights[name], rng) for name in KNOWN}


def _decisions(it: Contexts) -> Work[list[list[str]]]:
    def across_payloads(number: int) -> Work[list[str]]:
        rng, found = np.random.default_rng([it.settings.seed, number]), []
        for payload in PAYLOADS.tolist():
            found.append(decide(_tests(payload, it.settings, rng)[1], it.settings.level))
            yield len(found) / len(PAYLOADS)
        return found

    return each_seed(it.settings.seeds, across_payloads)


def reading_chances() -> Floats:
    """By context and reading, with the contexts equally likely."""
    bells = np.exp(-(((READINGS - np.array(_SIZES)[:, None]) / _BLUR) ** 2) / 2)
    return np.asarray(bells / bells.sum(axis=1, keepdims=True) / len(KNOWN))


def _safe_sets(seed: int) -> Work[dict[str, Mask]]:
    found, rng = {}, np.random.default_rng(seed)
    for done, (name, payload) in enumerate(KNOWN.items()):
        growing = grow_safe_set(hovership(payload), _SAMPLES, rng)
        found[name] = yield from part(growing, done / len(KNOWN), (done + 1) / len(KNOWN))
    return found


class Contexts(Result[ContextSettings]):
    decisions = Stepwise("Identifying, seed by seed", _decisions)
    safe_sets = Shared("Learning a safe set for each context", _safe_sets)

    @kept
    def experiment(self) -> tuple[dict[str, Floats], dict[str, Discrepancy]]:
        return _tests(self.settings.payload, self.settings, np.random.default_rng(self.settings.seed))

    @kept
    def camera(self) -> Classifier:
        chances = reading_chances()
        counts = np.random.default_rng(self.settings.seed).multinomial(
            self.settings.labelled, chances.ravel()
        )
        return classifier(counts.reshape(chances.shape).astype(np.int32), self.settings.confidence)

    def descents(self, assumed: str) -> tuple[Floats, Mask]:
        """From each height of a context's set, with the least thrust it allows. Outside it, full thrust."""
        plant, allowed = hovership(), self.safe_sets[assumed]

        lowest = constrained(plant, np.zeros_like, allowed, np.full(len(allowed), plant.actions[-1]))
        return one_episode(
            partial(hover, payload=self.settings.payload), lowest, plant.states[allowed.any(axis=1)], FLIGHT
        )

    @reported
    def context(self) -> str:
        """what the experiment finds: `empty`, `light`, `heavy` or `new`"""
        return decide(self.experiment[1], self.settings.level)

    @reported
    def tests(self) -> dict[str, dict[str, float]]:
        """against each known context, `mmd_squared` and its `p_value`"""
        return {
            name: {"mmd_squared": test.squared, "p_value": test.p_value}
            for name, test in self.experiment[1].items()
        }

    @reported
    def by_payload(self) -> dict[str, Any]:
        """for some `payloads`, the share of the seeds that give each answer"""
        answers = np.array(self.decisions).reshape(-1, len(PAYLOADS))
        return {"payloads": PAYLOADS} | {
            name: (answers == name).sum(axis=0) / max(1, len(answers)) for name in [*KNOWN, NEW]
        }

    @reported
    def classified(self) -> str | None:
        """the context that the camera is sure of, at the chosen reading"""
        sure = int(self.camera.sure_of(self.settings.sureness)[self.settings.reading])
        return list(KNOWN)[sure] if sure >= 0 else None

    @reported
    def experiments_saved(self) -> float:
        """the exact share of images that it is sure of"""
        return float(reading_chances()[:, self.camera.sure_of(self.settings.sureness) >= 0].sum())

    @reported
    def sure_and_wrong(self) -> float:
        """the exact share that it is sure of, and gets wrong"""
        sure = self.camera.sure_of(self.settings.sureness)
        return float(reading_chances()[(sure >= 0) & (sure != np.arange(len(KNOWN))[:, None])].sum())

    @reported
    def failure_shares(self) -> dict[str, float]:
        """with the hidden payload, the share of the starts that fail behind each context's safe set"""
        return {
            name: float(failed.mean()) if len(failed := self.descents(name)[1]) else 0.0 for name in KNOWN
        }
