"""The loop that runs any policy on any continuous system, real or learned, for a batch of states at once."""

import math
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from explorer.mdp.arrays import Floats, Mask

type Dynamics = Callable[[Floats, Floats], tuple[Floats, Mask]]
"""From states and actions to where they end, and whether that is a failure."""
type Policy = Callable[[Floats], Floats]


class Step(NamedTuple):
    states: Floats
    actions: Floats
    ends: Floats
    failed: Mask
    is_last: Mask


def simulate(
    dynamics: Dynamics, policy: Policy, starts: Callable[[], Floats], length: float = math.inf
) -> Iterator[Step]:
    """An episode ends at a failure or after `length` steps, and its place in the batch starts afresh.

    Nothing is worked out ahead, so a learner can change the policy and the starts between two steps.
    """
    states = starts()
    ages = np.zeros(len(states))
    while True:
        actions = policy(states)
        ends, failed = dynamics(states, actions)
        is_last = failed | (ages + 1 >= length)
        yield Step(states, actions, ends, failed, is_last)
        states, ages = ends.copy(), np.where(is_last, 0, ages + 1)
        if is_last.any():
            states[is_last] = starts()[is_last]


def stacked(steps: Iterator[Step], count: int) -> Step:
    """So many steps, with time as the first axis."""
    return Step(*map(np.array, zip(*islice(steps, count), strict=True)))


def one_episode(dynamics: Dynamics, policy: Policy, starts: Floats, length: int) -> tuple[Floats, Mask]:
    """The states by time, with NaN once a failure is past, and which of the episodes failed."""
    run = stacked(simulate(dynamics, policy, lambda: starts), length)
    run.ends[run.failed.cumsum(axis=0) > run.failed] = np.nan
    return np.concatenate([starts[None], run.ends]), np.asarray(run.failed.any(axis=0))
