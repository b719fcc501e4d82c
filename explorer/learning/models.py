"""Models estimated by trying every pair equally often."""

from dataclasses import replace

import numpy as np

from explorer.mdp.arrays import Floats, frozen
from explorer.mdp.model import FiniteMDP


def frequencies(chances: Floats, samples: int, rng: np.random.Generator, copies: int = 1) -> Floats:
    """How often each outcome, on the last axis, turns up in so many tries. A row of zeros is never tried.

    The counts are all that a learner uses, so they are drawn directly, at a cost that is free of `samples`.
    """
    tried = chances.any(axis=-1)
    # numpy gives the last outcome whatever the others leave, so that one must be possible.
    order = np.argsort(chances[tried], axis=-1, kind="stable")
    rising = np.take_along_axis(chances[tried], order, axis=-1)
    counts = rng.multinomial(samples, rising, size=(copies, len(rising)))
    found = np.zeros((copies, *chances.shape))
    found[:, tried] = np.take_along_axis(counts, np.argsort(order, axis=-1)[None], axis=-1) / samples
    return found


def learned_model(model: FiniteMDP, samples: int, rng: np.random.Generator) -> FiniteMDP:
    """Of a spelled-out model, by maximum likelihood. What was never seen is taken to be impossible."""
    return replace(model, probabilities=frozen(frequencies(model.probabilities, samples, rng)[0]))


def model_error(model: FiniteMDP, learned: FiniteMDP) -> float:
    """The largest total variation distance, over the pairs."""
    return float(np.abs(model.probabilities - learned.probabilities).sum(axis=2).max() / 2)
