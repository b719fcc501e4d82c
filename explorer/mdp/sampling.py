"""Episodes drawn from a model."""

import numpy as np

from explorer.mdp.arrays import Floats, Ints, Mask
from explorer.mdp.model import FiniteMDP


def sample_episodes(
    mdp: FiniteMDP,
    policy: Floats | Mask,
    start: int | Ints,
    episodes: int,
    steps: int,
    rng: np.random.Generator,
) -> Ints:
    """States by time and episode. `policy` weighs the intended actions; a failed episode stays put."""
    states = np.full((steps + 1, episodes), start, dtype=np.int32)
    for time in range(steps):
        states[time + 1] = states[time]
        running = ~mdp.failure[states[time]]
        x = states[time, running]
        slips = rng.random(len(x)) < mdp.slip
        action = _draw(np.where(slips[:, None], mdp.available[x], policy[x]), rng)
        states[time + 1, running] = mdp.successors[x, action, _draw(mdp.probabilities[x, action], rng)]
    return states


def _draw(weights: Floats | Mask, rng: np.random.Generator) -> Ints:
    """One column for each row, with chances in proportion to the weights."""
    cumulative = weights.cumsum(axis=1)
    passed = cumulative <= rng.random((len(weights), 1)) * cumulative[:, -1:]
    columns: Ints = passed.sum(axis=1, dtype=np.int32)
    return columns
