"""Running a shield in the true world: exactly, for each horizon, and by watching episodes."""

from dataclasses import dataclass

import numpy as np

from explorer.mdp.arrays import Floats, Ints
from explorer.mdp.model import FiniteMDP
from explorer.mdp.outcomes import mean_ahead
from explorer.mdp.sampling import sample_episodes
from explorer.mdp.work import Work
from explorer.planning.mixtures import evenly
from explorer.safety.finite_horizon import FiniteCertificate

_SAMPLES_AT_ONCE = 20_000


@dataclass(frozen=True, eq=False)
class Transfer:
    """From the start, by horizon from 1."""

    claimed: Floats
    actual: Floats


def transfer(certificate: FiniteCertificate, truth: FiniteMDP, start: int) -> Work[Transfer]:
    """What the certificate claims, and what its own safest moves risk in the true world."""
    actual, found = truth.failure.astype(float), np.empty((2, certificate.horizon))
    for stage in certificate.stages():
        ahead = mean_ahead(truth.successors, truth.probabilities, actual)
        actual = (truth.failure + np.einsum("xa,xa->x", evenly(stage.safest), ahead)).clip(0, 1)
        found[:, stage.steps_left - 1] = stage.risks[start], actual[start]
        yield stage.steps_left / certificate.horizon
    return Transfer(*found)


def watch(
    truth: FiniteMDP, policy: Floats, start: int, episodes: int, window: int, rng: np.random.Generator
) -> Work[Ints]:
    """How many of the episodes have failed, after each step of the window."""
    states, failed = np.full(episodes, start, np.int32), np.empty(window, np.int32)
    at_once = max(1, _SAMPLES_AT_ONCE // max(episodes, 200))
    for done in range(0, window, at_once):
        paths = sample_episodes(truth, policy, states, episodes, min(at_once, window - done), rng)
        states, failed[done : done + at_once] = paths[-1], truth.failure[paths[1:]].sum(axis=1)
        yield done / window
    return failed
