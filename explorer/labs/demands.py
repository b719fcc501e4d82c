"""The settings of a certificate, for the labs that learn one."""

from explorer.labs.settings import Count, Seed, Slider, SlipperySettings, Whole
from explorer.learning.certification import Demand

BOUNDS = {
    "chernoff": "Chernoff, from counts",
    "hoeffding": "Hoeffding, from counts",
    "self-normalised": "Self-normalised",
    "none": "None: trust the estimate",
}

MOST_SAMPLES = 10**9


def remedy(samples: int) -> str:
    return "Allow more risk, or add samples." if samples < MOST_SAMPLES else "Allow more risk."


def allowed_risk(default: float, most_offered: float = 0.2, step: float = 0.005) -> Slider:
    doc = "The chance of leaving the set within N steps that is allowed."
    return Slider(default, "Risk", "ε", doc, bounds=(0, 1), softbounds=(0, most_offered), step=step)


def samples_of_each(default: int) -> Whole:
    doc = "How often each move is tried, for each stage of each data set."
    return Whole(default, "Samples", "n", doc, bounds=(1, MOST_SAMPLES), softbounds=(100, 10**7))


class DemandSettings(SlipperySettings):
    """What a certificate is asked for, and the data that it gets."""

    steps = Count(2, "Steps", "N", "How long the agent must be able to stay in the set.", bounds=(1, 10))
    risk = allowed_risk(0.04)
    samples = samples_of_each(10_000)
    confidence = Slider(
        0.95,
        "Confidence",
        "η",
        "The share of data sets on which every bound must hold.",
        bounds=(0.01, 0.999999),
        softbounds=(0.5, 0.99),
        step=0.01,
    )
    seed = Seed()

    @property
    def demand(self) -> Demand:
        return Demand(self.steps, self.risk, self.confidence, self.samples)
