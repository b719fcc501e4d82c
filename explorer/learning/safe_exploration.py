"""A safe set grown as in SafeOpt: by trying only what a confidence bound has already cleared.

It is for a plant that is safer the higher its state, as the hovership is.
"""

import numpy as np

from explorer.learning.gaussian_process import GaussianProcess, Prior
from explorer.mdp.arrays import Floats, Mask
from explorer.mdp.work import Work
from explorer.worlds.plant import Plant

_PRIOR = Prior((1.0, 0.6), 1.2, 0.01)
_DEVIATIONS = 3.0
_KNOWN_NODES = (-1, -11)
"""At these states, the last action is known to be safe."""


def kept_above(states: Floats, lowest_ends: Floats) -> Mask:
    """The pairs that keep to the widest top range of states in which each state has such a pair.

    They end a node inside the range, since a policy reads a state at its nearest node.
    """
    worst_best = np.minimum.accumulate(lowest_ends.max(axis=1)[::-1])[::-1]
    floors = np.flatnonzero(worst_best[:-1] >= states[1:])
    if not len(floors):
        return np.zeros(lowest_ends.shape, np.bool_)
    return np.asarray((lowest_ends >= states[floors[0] + 1]) & (states >= states[floors[0]])[:, None])


def grow_safe_set(plant: Plant, samples: int, rng: np.random.Generator) -> Work[Mask]:
    """It models the change of state from noisy readings, and tries the least certain pair that is safe."""
    process = GaussianProcess(_PRIOR, (plant.states, plant.actions), samples)
    safe = np.zeros(process.mean.shape, np.bool_)
    for done in range(samples):
        if done < len(_KNOWN_NODES) or not safe.any():
            x, a = _KNOWN_NODES[done % len(_KNOWN_NODES)], -1
        else:
            x, a = divmod(int(np.where(safe, process.variance, -1).argmax()), len(plant.actions))
        end = plant.step(plant.states[[x]], plant.actions[[a]])[0][0]
        process.observe(
            (plant.states[x], plant.actions[a]), end - plant.states[x] + _PRIOR.noise * rng.normal()
        )
        safe = kept_above(
            plant.states, plant.states[:, None] + process.mean - _DEVIATIONS * process.deviation
        )
        yield (done + 1) / samples
    return safe
