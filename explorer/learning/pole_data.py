"""Steps of the pole, as pairs and their ends, for an ensemble to be fitted to."""

from functools import partial

import numpy as np

from explorer.learning.simulation import Step, simulate, stacked
from explorer.mdp.arrays import Floats
from explorer.worlds import pole


def flattened(run: Step) -> tuple[Floats, Floats]:
    return np.column_stack([run.states.reshape(-1, 2), run.actions.ravel()]), run.ends.reshape(-1, 2)


def first_data(count: int, reach: float, rng: np.random.Generator) -> tuple[Floats, Floats]:
    """Single steps with random inputs, from leans of up to `reach`."""

    def starts() -> Floats:
        return np.asarray(pole.in_a_disc(count, rng) * pole.RANGES[:2] * (reach / pole.LIMIT))

    return flattened(
        stacked(simulate(partial(pole.swing, rng=rng), lambda _: rng.uniform(-1, 1, count), starts), 1)
    )
