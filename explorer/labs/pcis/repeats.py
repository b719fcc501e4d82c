"""Growing and certifying again and again, with fresh data, to count how often it goes wrong."""

from collections import Counter
from dataclasses import replace

import numpy as np

from explorer.learning.certification import Attempt, Demand, TabularLearner
from explorer.mdp.outcomes import spelled_out
from explorer.mdp.work import Work, part
from explorer.safety.invariant_sets import Expectation, exactly, predecessor
from explorer.worlds.world import World

TRIALS = 1000
WAYS = {
    "sound": "With the bound, on fresh data",
    "reused": "With the bound, on the same data",
    "unbounded": "No bound, on fresh data",
    "unbounded_reused": "No bound, on the same data",
}
_OUTCOMES_AT_ONCE = 80_000


def repeat(
    world: World, slip: float, demand: Demand, bound: str, seed: int
) -> Work[dict[str, dict[str, int]]]:
    """Counts of trials, for each way of certifying. All four ways see the same data."""
    model = spelled_out(world.mdp(slip=slip))
    careful = TabularLearner(model, demand, "chernoff" if bound == "none" else bound)
    truth, counts = [exactly(model)] * demand.steps, {way: Counter[str]() for way in WAYS}
    at_once = max(1, _OUTCOMES_AT_ONCE // (model.successors.size * demand.steps))
    for first in range(0, TRIALS, at_once):
        trials, share = range(first, min(first + at_once, TRIALS)), first / TRIALS
        data = np.stack([careful.data(TRIALS * seed + trial) for trial in trials], axis=2)
        for learner, fresh, reused in (
            (careful, "sound", "reused"),
            (replace(careful, bound="none"), "unbounded", "unbounded_reused"),
        ):
            attempt = yield from part(learner.attempt(data), share, share)
            counts[fresh].update(_tally(attempt, truth))
            counts[reused].update(_tally(replace(attempt, checked=attempt.grown), truth))
    return {way: dict(count) for way, count in counts.items()}


def _tally(attempt: Attempt, truth: list[Expectation]) -> dict[str, int]:
    true = predecessor(truth, attempt.tentative, attempt.checked.risk)
    grew, accepted = attempt.tentative.any(axis=1), attempt.certified.any(axis=1)
    found = {
        "inclusion_failures": (attempt.checked.members & ~true.members).any(axis=1),
        "true_certificates": accepted & true.is_fixed,
        "false_certificates": accepted & ~true.is_fixed,
        "rejected": grew & ~accepted,
        "empty": ~grew,
    }
    return {name: int(trials.sum()) for name, trials in found.items()}
